// Sixteen bytes at a time, from one source for wasm SIMD and for native builds.
#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>
#include <cstring>

#include "base/hints.h"

#ifdef __wasm_simd128__
#include <wasm_simd128.h>
#elifdef __SSE2__
#include <emmintrin.h>

#endif

namespace rowtree::simd {

inline constexpr std::size_t kWidth = 16;

using Bytes = std::uint8_t __attribute__((vector_size(kWidth)));
/// What comparing two `Bytes` gives: every lane is all ones or all zeros.
using Lanes = decltype(Bytes{} == 0);

inline Bytes load(const char* from) {
  Bytes bytes;
  std::memcpy(&bytes, from, kWidth);
  return bytes;
}

inline void store(char* to, Bytes bytes) { std::memcpy(to, &bytes, kWidth); }

inline Bytes splat(std::uint8_t byte) { return Bytes{} + byte; }

/// A constant for a hot loop. V8 builds a vector that it knows anew at each use, and keeps this one in a register.
inline Bytes pinned(Bytes bytes) {
  const volatile Bytes unknown = bytes;
  return unknown;
}

inline Bytes pinned(std::uint8_t byte) { return pinned(splat(byte)); }

/// Bit `i` is the top bit of lane `i`.
inline std::uint32_t bitmask(Lanes lanes) {
#ifdef __wasm_simd128__
  return wasm_i8x16_bitmask(std::bit_cast<v128_t>(lanes));
#elifdef __SSE2__
  return static_cast<std::uint32_t>(_mm_movemask_epi8(std::bit_cast<__m128i>(lanes)));
#else
  std::uint32_t mask = 0;
  for (std::size_t i = 0; i < kWidth; ++i) mask |= (lanes[i] & 0x80 ? 1U : 0U) << i;
  return mask;
#endif
}

/// Bit `i` is set where byte `i` is not ASCII.
inline std::uint32_t high_bits(Bytes bytes) { return bitmask(std::bit_cast<Lanes>(bytes)); }

/// `table[index]` in every lane. Each index is below 16.
inline Bytes lookup(Bytes table, Bytes indexes) {
#ifdef __wasm_simd128__
  return std::bit_cast<Bytes>(wasm_i8x16_swizzle(std::bit_cast<v128_t>(table), std::bit_cast<v128_t>(indexes)));
#else
  Bytes found{};
  for (std::size_t i = 0; i < kWidth; ++i) found[i] = table[indexes[i]];
  return found;
#endif
}

/// One bit for each of the 64 bytes at `from`, set where `test(Bytes)` holds.
template <class Test>
ROWTREE_INLINE std::uint64_t bitmask64(const char* from, Test test) {
  const std::uint32_t low = bitmask(test(load(from))) | bitmask(test(load(from + kWidth))) << kWidth;
  const std::uint32_t high = bitmask(test(load(from + 2 * kWidth))) | bitmask(test(load(from + 3 * kWidth))) << kWidth;
  return low | std::uint64_t{high} << (2 * kWidth);
}

/// The first byte of [from, end) for which `test(Bytes)` holds, else `end`. Reads up to 15 bytes past `end`.
template <class Test>
ROWTREE_INLINE const char* find(const char* from, const char* end, Test test) {
  for (; from < end; from += kWidth) {
    if (const std::uint32_t hits = bitmask(test(load(from)))) {
      const char* hit = from + std::countr_zero(hits);
      return hit < end ? hit : end;
    }
  }
  return end;
}

}  // namespace rowtree::simd
