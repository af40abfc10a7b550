// Small steps on text: classes of bytes, reading from the front, and comparing what people typed.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>

namespace rowtree {

/// White space as XML has it.
constexpr bool is_space(char byte) { return byte == ' ' || byte == '\n' || byte == '\t' || byte == '\r'; }
constexpr bool is_digit(char byte) { return byte >= '0' && byte <= '9'; }
constexpr bool is_letter(char byte) { return (byte | 0x20) >= 'a' && (byte | 0x20) <= 'z'; }
constexpr bool is_hex_digit(char byte) { return is_digit(byte) || ((byte | 0x20) >= 'a' && (byte | 0x20) <= 'f'); }
constexpr int hex_value(char digit) { return is_digit(digit) ? digit - '0' : (digit | 0x20) - 'a' + 10; }
constexpr char to_lower(char byte) { return byte >= 'A' && byte <= 'Z' ? static_cast<char>(byte - 'A' + 'a') : byte; }

/// Each `take` removes from the front of `rest` what it reads.
inline bool take(std::string_view& rest, char byte) {
  if (rest.empty() || rest.front() != byte) return false;
  rest.remove_prefix(1);
  return true;
}
std::string_view take_digits(std::string_view& rest);
/// What comes before the first of `delimiters`.
std::string_view take_until(std::string_view& rest, std::string_view delimiters);
/// Skips white space first. Empty at the end.
std::string_view take_word(std::string_view& rest);

/// The number that `digits` spell, or `most` if that is less.
std::uint64_t number_up_to(std::string_view digits, std::uint64_t most);

/// The place of `word` among `words`, which have spaces between them, from 0; -1 if it is not there.
int index_of_word(std::string_view words, std::string_view word);
inline bool has_word(std::string_view words, std::string_view word) { return index_of_word(words, word) >= 0; }
/// The same with ASCII case ignored, for `words` that are in lower case, may hold spaces, and each end in '|'.
int find_word(std::string_view words, std::string_view text);

/// The length of the space that `text` begins with, or 0. Spreadsheets also write U+00A0 and U+202F.
std::size_t space_length(std::string_view text);
/// Without outer spaces, tabs and line breaks. Empty for a blank cell.
std::string_view trimmed(std::string_view text);

/// Of the ASCII letters only.
std::string lower_case(std::string_view text);
/// Trimmed, with Latin, Greek and Cyrillic letters in lower case: equal for headings that people take as the same.
std::string folded(std::string_view text);

/// A column as a spreadsheet names it: "A" for 0, "AA" for 26.
std::string column_letters(std::size_t column);

/// For a message: the first few in quotes, and how many more there are.
std::string list_some(std::span<const std::string_view> values);

}  // namespace rowtree
