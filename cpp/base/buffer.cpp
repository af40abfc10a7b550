// Speed: hot
#include "base/buffer.h"

#include <algorithm>
#include <charconv>
#include <cstdlib>
#include <limits>
#include <new>

namespace rowtree {

Buffer::~Buffer() { std::free(data_); }

void Buffer::grow(std::size_t count) {
  constexpr std::uint64_t kLeast = 48;
  const std::uint64_t needed = std::max(std::uint64_t{size_} + count + 1, kLeast);
  const std::uint64_t capacity = std::max(needed, std::uint64_t{capacity_} + capacity_ / 2);
  if (capacity > std::numeric_limits<std::int32_t>::max()) throw std::bad_alloc();
  // realloc often extends in place, which matters in a memory that never shrinks.
  void* grown = std::realloc(data_, static_cast<std::size_t>(capacity) + kPadding);
  if (grown == nullptr) throw std::bad_alloc();
  data_ = static_cast<char*>(grown);
  capacity_ = static_cast<std::size_t>(capacity);
}

void Buffer::append(std::string_view text) { commit(std::ranges::copy(text, reserve(text.size())).out); }

void Buffer::append_number(std::uint64_t number) {
  constexpr std::size_t kMostDigits = 20;
  char* at = reserve(kMostDigits);
  commit(std::to_chars(at, at + kMostDigits, number).ptr);
}

void Buffer::drop_front(std::size_t count) {
  ROWTREE_ASSERT(count <= size_);
  if (count == 0) return;
  size_ -= count;
  std::memmove(data_, data_ + count, size_);
}

}  // namespace rowtree
