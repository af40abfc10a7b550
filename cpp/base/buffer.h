// Growable bytes with room behind them, so that vector loops need no scalar tail.
#pragma once

#include <cstddef>
#include <cstdint>
#include <cstring>
#include <string_view>
#include <utility>

#include "base/assert.h"
#include "base/simd.h"

namespace rowtree {

/// How many bytes may be read past a `PaddedView`, or written past what `Buffer::reserve` granted.
inline constexpr std::size_t kPadding = 64;

/// Text that lies in a `Buffer`, and so is followed by `kPadding` readable bytes of any value.
class PaddedView : public std::string_view {
 public:
  constexpr PaddedView() = default;
  constexpr explicit PaddedView(const char* data, std::size_t size) : std::string_view(data, size) {}
  constexpr explicit PaddedView(const char* begin, const char* end)
      : std::string_view(begin, static_cast<std::size_t>(end - begin)) {}

  [[nodiscard]] constexpr PaddedView slice(std::size_t from, std::size_t size) const {
    ROWTREE_ASSERT(from + size <= this->size());
    return PaddedView(data() + from, size);
  }
};

/// Copies whole vectors, so up to 15 bytes too many. Returns the end of the copy.
inline char* copy_padded(char* to, PaddedView text) {
  for (std::size_t at = 0; at < text.size(); at += simd::kWidth) simd::store(to + at, simd::load(text.data() + at));
  return to + text.size();
}

class Buffer {
 public:
  Buffer() = default;
  explicit Buffer(std::string_view text) { append(text); }
  Buffer(Buffer&& other) noexcept { swap(other); }
  Buffer& operator=(Buffer&& other) noexcept {
    swap(other);
    return *this;
  }
  Buffer(const Buffer&) = delete;
  Buffer& operator=(const Buffer&) = delete;
  ~Buffer();

  /// Where the next `count` bytes go. Growing moves the bytes, which ends the life of every view.
  char* reserve(std::size_t count) {
    if (count >= capacity_ - size_) [[unlikely]]
      grow(count);
    return data_ + size_;
  }
  /// Takes what was written from `reserve`'s pointer up to `end`.
  void commit(const char* end) {
    ROWTREE_ASSERT(end >= data_ && end <= data_ + capacity_);
    size_ = static_cast<std::size_t>(end - data_);
  }

  void push(char byte) {
    *reserve(1) = byte;
    ++size_;
  }
  void append(PaddedView text) { commit(copy_padded(reserve(text.size()), text)); }
  void append(std::string_view text);
  void append_number(std::uint64_t number);

  void truncate(std::size_t size) {
    ROWTREE_ASSERT(size <= size_);
    size_ = size;
  }
  void clear() { size_ = 0; }
  /// Moves what follows the first `count` bytes to the front.
  void drop_front(std::size_t count);

  [[nodiscard]] char* data() { return data_; }
  [[nodiscard]] const char* data() const { return data_; }
  [[nodiscard]] std::size_t size() const { return size_; }
  [[nodiscard]] bool empty() const { return size_ == 0; }
  [[nodiscard]] PaddedView view() const { return PaddedView(data_, size_); }

 private:
  void grow(std::size_t count);
  void swap(Buffer& other) noexcept {
    std::swap(data_, other.data_);
    std::swap(size_, other.size_);
    std::swap(capacity_, other.capacity_);
  }

  char* data_ = nullptr;
  std::size_t size_ = 0;
  std::size_t capacity_ = 0;
};

}  // namespace rowtree
