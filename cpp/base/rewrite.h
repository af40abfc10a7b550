// The loop behind every escaper: copy a vector while scanning it, and stop only at bytes that need rewriting.
#pragma once

#include <algorithm>
#include <bit>
#include <cstddef>
#include <cstdint>

#include "base/buffer.h"
#include "base/hints.h"
#include "base/simd.h"

namespace rowtree {

/// Copies [from, stop) to `to` and returns the copy's end. At each byte that `is_special(Bytes)` picks,
/// `rewrite(from, to)` writes its replacement and advances both pointers; it may take `from` past `stop`.
template <class IsSpecial, class Rewrite>
ROWTREE_INLINE char* copy_rewriting(char* to, const char*& from, const char* stop, IsSpecial is_special,
                                    Rewrite rewrite) {
  while (from < stop) {
    const simd::Bytes bytes = simd::load(from);
    simd::store(to, bytes);
    const std::uint32_t specials = simd::bitmask(is_special(bytes));
    const std::ptrdiff_t plain = std::countr_zero(specials | 1U << simd::kWidth);
    if (plain >= stop - from) {
      to += stop - from;
      from = stop;
    } else if (specials == 0) {
      from += simd::kWidth;
      to += simd::kWidth;
    } else {
      from += plain;
      to += plain;
      rewrite(from, to);
    }
  }
  return to;
}

/// `copy_rewriting` into a buffer. One byte becomes at most `growth` bytes.
template <class IsSpecial, class Rewrite>
ROWTREE_INLINE void append_rewriting(Buffer& out, PaddedView text, std::size_t growth, IsSpecial is_special,
                                     Rewrite rewrite) {
  // Reserving by slices keeps a huge value from claiming `growth` times its size.
  constexpr std::size_t kSliceBytes = 1U << 14;
  const char* from = text.data();
  const char* const end = from + text.size();
  while (from < end) {
    const std::size_t slice = std::min(static_cast<std::size_t>(end - from), kSliceBytes);
    out.commit(copy_rewriting(out.reserve(slice * growth), from, from + slice, is_special, rewrite));
  }
}

/// Writes a string literal without its terminator.
template <std::size_t Size>
ROWTREE_INLINE void put(char*& to, const char (&literal)[Size]) {
  std::memcpy(to, literal, Size - 1);
  to += Size - 1;
}

}  // namespace rowtree
