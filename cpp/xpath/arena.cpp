// Speed: warm
#include "xpath/arena.h"

#include <algorithm>
#include <functional>

namespace rowtree::xpath {

std::string_view Arena::keep(std::string_view text) {
  char* const start = allocate(text.size());
  std::ranges::copy(text, start);
  return {start, text.size()};
}

bool Arena::owns(const char* address) const {
  return std::ranges::any_of(blocks_, [&](const Block& block) {
    const auto* start = reinterpret_cast<const char*>(block.words.get());
    return std::less_equal()(start, address) && std::less()(address, start + block.size);
  });
}

void Arena::clear() {
  if (blocks_.empty()) return;
  if (blocks_.size() > 1) {
    blocks_.erase(blocks_.begin(), blocks_.end() - 1);
    if (lease_ != nullptr) static_cast<void>(lease_->resize(lease_->bytes() - bytes_ + blocks_[0].size));
  }
  next_ = reinterpret_cast<char*>(blocks_[0].words.get());
  left_ = bytes_ = blocks_[0].size;
}

void Arena::add_block(std::size_t least) {
  constexpr std::size_t kLeastBlock = 16'384;
  // Blocks grow with the whole, so that `owns` has few to look at.
  const std::size_t words = (std::max({least, kLeastBlock, bytes_ / 4}) / kAlignment) + 1;
  const std::size_t size = words * kAlignment;
  if (lease_ != nullptr && !lease_->resize(lease_->bytes() + size)) lease_->refuse({}, {"the values of the rules"});
  // NOLINTNEXTLINE(*-avoid-c-arrays)
  blocks_.push_back({std::make_unique_for_overwrite<std::uint64_t[]>(words), size});
  bytes_ += size;
  next_ = reinterpret_cast<char*>(blocks_.back().words.get());
  left_ = size;
}

}  // namespace rowtree::xpath
