// Speed: hot
#include "base/utf8.h"

#include <algorithm>
#include <array>
#include <cstdint>

#include "base/hints.h"
#include "base/simd.h"

namespace rowtree::utf8 {
namespace {

using simd::Bytes;

/// A way for two neighbouring bytes to be wrong, as sets of nibbles (bit n stands for nibble n).
struct BadPair {
  std::uint16_t first_high;
  std::uint16_t first_low;
  std::uint16_t second_high;
};

constexpr std::uint16_t nibbles(unsigned from, unsigned to) {
  return static_cast<std::uint16_t>((2U << to) - (1U << from));
}
constexpr std::uint16_t kAny = nibbles(0x0, 0xF);
constexpr std::uint16_t kAscii = nibbles(0x0, 0x7);
constexpr std::uint16_t kContinuation = nibbles(0x8, 0xB);
constexpr std::uint16_t kLead = nibbles(0xC, 0xF);

// Keiser and Lemire's method: each rule is one bit in three nibble tables, and a pair that has it in all three is
// wrong. The last rule takes the top bit, and is excused where a lead two or three bytes back asks for it.
constexpr std::array<BadPair, 8> kBadPairs{{
    {kLead, kAny, kAscii | kLead},                                                  // cut short
    {kAscii, kAny, kContinuation},                                                  // no lead
    {nibbles(0xC, 0xC), nibbles(0x0, 0x1), kContinuation},                          // overlong, two bytes
    {nibbles(0xE, 0xE), nibbles(0x0, 0x0), nibbles(0x8, 0x9)},                      // overlong, three bytes
    {nibbles(0xE, 0xE), nibbles(0xD, 0xD), nibbles(0xA, 0xB)},                      // surrogate
    {nibbles(0xF, 0xF), nibbles(0x0, 0x0) | nibbles(0x5, 0xF), nibbles(0x8, 0x8)},  // overlong or too high
    {nibbles(0xF, 0xF), nibbles(0x4, 0xF), nibbles(0x9, 0xB)},                      // above U+10FFFF
    {kContinuation, kAny, kContinuation},
}};

consteval std::array<char, simd::kWidth> nibble_table(std::uint16_t BadPair::* part) {
  std::array<char, simd::kWidth> table{};
  for (unsigned nibble = 0; nibble < table.size(); ++nibble) {
    unsigned rules = 0;
    for (unsigned rule = 0; rule < kBadPairs.size(); ++rule) rules |= (kBadPairs[rule].*part >> nibble & 1U) << rule;
    table[nibble] = static_cast<char>(rules);
  }
  return table;
}

class PairChecker {
 public:
  /// Non-zero where one of the 16 bytes at `at` cannot follow the three before it.
  ROWTREE_INLINE Bytes faults(const char* at) const {
    const Bytes first = simd::load(at - 1);
    const Bytes broken = simd::lookup(first_high_, high_nibbles(first)) &
                         simd::lookup(first_low_, first & low_nibble_) &
                         simd::lookup(second_high_, high_nibbles(simd::load(at)));
    const auto must_continue =
        std::bit_cast<Bytes>((simd::load(at - 2) >= lead_of_three_) | (simd::load(at - 3) >= lead_of_four_));
    return broken ^ (must_continue & top_bit_);
  }

 private:
  static Bytes table(const std::array<char, simd::kWidth>& entries) { return simd::pinned(simd::load(entries.data())); }

  /// Processors cannot shift single bytes.
  [[nodiscard]] Bytes high_nibbles(Bytes bytes) const {
    using Pairs = std::uint16_t __attribute__((vector_size(simd::kWidth)));
    return std::bit_cast<Bytes>(std::bit_cast<Pairs>(bytes) >> 4) & low_nibble_;
  }

  Bytes first_high_ = table(nibble_table(&BadPair::first_high));
  Bytes first_low_ = table(nibble_table(&BadPair::first_low));
  Bytes second_high_ = table(nibble_table(&BadPair::second_high));
  Bytes low_nibble_ = simd::pinned(0x0F);
  Bytes top_bit_ = simd::pinned(0x80);
  Bytes lead_of_three_ = simd::pinned(0xE0);
  Bytes lead_of_four_ = simd::pinned(0xF0);
};

/// The length of the well-formed character at the start of `text`, or 0.
std::size_t checked_length(std::string_view text) {
  const auto lead = static_cast<unsigned char>(text[0]);
  if (lead < 0x80) return 1;
  const std::size_t length = sequence_length(text[0]);
  if (lead < 0xC2 || lead > 0xF4 || length > text.size()) return 0;
  if (!std::ranges::all_of(text.substr(1, length - 1), is_continuation)) return 0;
  constexpr std::array<char32_t, 5> kLowest{0, 0, 0x80, 0x800, 0x10000};
  const char* at = text.data();
  const char32_t character = decode(at);
  const bool is_surrogate = character >= 0xD800 && character <= 0xDFFF;
  return character < kLowest[length] || character > 0x10FFFF || is_surrogate ? 0 : length;
}

/// Checks character by character from `at`, until `stop` is passed or a fault is met.
std::size_t check_until(std::string_view text, std::size_t at, std::size_t stop) {
  while (at < std::min(stop, text.size())) {
    const std::size_t length = checked_length(text.substr(at));
    if (length == 0) break;
    at += length;
  }
  return at;
}

}  // namespace

std::size_t valid_length(PaddedView text) {
  constexpr std::size_t kLookBehind = 3;
  constexpr std::size_t kBlock = 4 * simd::kWidth;
  std::size_t at = check_until(text, 0, kLookBehind);
  if (at < kLookBehind) return at;
  const PairChecker checker;
  for (; at + kBlock <= text.size(); at += kBlock) {
    const char* block = text.data() + at;
    const Bytes merged = simd::load(block - kLookBehind) | simd::load(block) | simd::load(block + 16) |
                         simd::load(block + 32) | simd::load(block + 48);
    if (simd::high_bits(merged) == 0) continue;
    const Bytes faults =
        checker.faults(block) | checker.faults(block + 16) | checker.faults(block + 32) | checker.faults(block + 48);
    if (simd::bitmask(faults != 0) != 0) break;
  }
  // The tail, or the block with the fault, from the start of the last character that is not fully checked.
  --at;
  while (is_continuation(text[at])) --at;
  return check_until(text, at, text.size());
}

char32_t decode(const char*& at) {
  const std::size_t length = sequence_length(*at);
  char32_t character = static_cast<unsigned char>(*at++);
  if (length == 1) return character;
  character &= 0x7FU >> length;
  for (std::size_t i = 1; i < length; ++i) character = character << 6 | (static_cast<unsigned char>(*at++) & 0x3FU);
  return character;
}

void append(Buffer& out, char32_t character) {
  if (character < 0x80) {
    out.push(static_cast<char>(character));
    return;
  }
  unsigned following = 1U + (character >= 0x800 ? 1U : 0U) + (character >= 0x10000 ? 1U : 0U);
  out.push(static_cast<char>(0xFF80U >> following | character >> (6 * following)));
  while (following-- > 0) out.push(static_cast<char>(0x80U | (character >> (6 * following) & 0x3FU)));
}

std::size_t count_characters(std::string_view text) {
  return text.size() - static_cast<std::size_t>(std::ranges::count_if(text, is_continuation));
}

std::string_view prefix(std::string_view text, std::size_t most_bytes) {
  if (text.size() <= most_bytes) return text;
  while (most_bytes > 0 && is_continuation(text[most_bytes])) --most_bytes;
  return text.substr(0, most_bytes);
}

}  // namespace rowtree::utf8
