#pragma once

#include <cstddef>
#include <string_view>

#include "base/buffer.h"

namespace rowtree::utf8 {

constexpr bool is_continuation(char byte) { return (static_cast<unsigned char>(byte) & 0xC0U) == 0x80U; }

/// The length of the sequence that `lead` begins.
constexpr std::size_t sequence_length(char lead) {
  const auto byte = static_cast<unsigned char>(lead);
  if (byte < 0xE0) return byte < 0x80 ? 1 : 2;
  return byte < 0xF0 ? 3 : 4;
}

/// The length of the longest prefix that is whole, well-formed characters.
std::size_t valid_length(PaddedView text);

/// Reads one character of valid text and advances past it.
char32_t decode(const char*& at);
void append(Buffer& out, char32_t character);

std::size_t count_characters(std::string_view text);
/// As many whole characters as fit in `most_bytes`.
std::string_view prefix(std::string_view text, std::size_t most_bytes);

}  // namespace rowtree::utf8
