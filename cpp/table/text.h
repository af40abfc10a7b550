// Comparing what people typed.
#pragma once

#include <string>
#include <string_view>

namespace rowtree::table {

constexpr bool is_digit(char byte) { return byte >= '0' && byte <= '9'; }
constexpr char to_lower(char byte) { return byte >= 'A' && byte <= 'Z' ? static_cast<char>(byte - 'A' + 'a') : byte; }

/// The length of the space that `text` begins with, or 0. Spreadsheets also write U+00A0 and U+202F.
std::size_t space_length(std::string_view text);

/// Without outer spaces, tabs and line breaks. Empty for a blank cell.
std::string_view trimmed(std::string_view text);

/// The place of `text` among `words`, which are in lower case and each end in '|', or -1. ASCII case is ignored.
int find_word(std::string_view words, std::string_view text);

/// Trimmed, with Latin, Greek and Cyrillic letters in lower case: equal for headings that people take as the same.
std::string folded(std::string_view text);

}  // namespace rowtree::table
