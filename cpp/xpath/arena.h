// Memory for many small things that need no destructor, and end together.
#pragma once

#include <cstddef>
#include <memory>
#include <span>
#include <string_view>
#include <type_traits>
#include <vector>

#include "base/budget.h"

namespace rowtree::xpath {

class Arena {
 public:
  /// With a `lease`, it grows only within the job's budget.
  explicit Arena(Lease* lease = nullptr) : lease_(lease) {}

  template <class Part>
  std::span<Part> make(std::size_t count) {
    static_assert(std::is_trivially_destructible_v<Part> && alignof(Part) <= kAlignment);
    auto* parts = reinterpret_cast<Part*>(allocate(count * sizeof(Part)));
    std::uninitialized_value_construct_n(parts, count);
    return {parts, count};
  }
  template <class Part>
  std::span<Part> copy(std::span<const Part> parts) {
    const std::span<Part> made = make<Part>(parts.size());
    std::copy(parts.begin(), parts.end(), made.begin());
    return made;
  }
  std::string_view keep(std::string_view text);

  [[nodiscard]] bool owns(const char* address) const;
  /// Ends all that it holds, and keeps its last block for what comes next.
  void clear();

 private:
  static constexpr std::size_t kAlignment = 8;

  struct Block {
    std::unique_ptr<std::uint64_t[]> words;  // NOLINT(*-avoid-c-arrays): a vector would fill it with zeros.
    std::size_t size = 0;
  };

  char* allocate(std::size_t size) {
    size = (size + kAlignment - 1) / kAlignment * kAlignment;
    if (size >= left_) [[unlikely]]
      add_block(size);
    left_ -= size;
    return std::exchange(next_, next_ + size);
  }
  void add_block(std::size_t least);

  Lease* lease_;
  std::vector<Block> blocks_;
  std::size_t bytes_ = 0;
  char* next_ = nullptr;
  std::size_t left_ = 0;
};

}  // namespace rowtree::xpath
