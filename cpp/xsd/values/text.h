// Small steps on text that the whole of this folder takes.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace rowtree::xsd {

/// The facet `whiteSpace`.
enum class Whitespace : std::uint8_t { preserve, replace, collapse };

constexpr bool is_digit(char byte) { return byte >= '0' && byte <= '9'; }
constexpr bool is_letter(char byte) { return (byte | 0x20) >= 'a' && (byte | 0x20) <= 'z'; }
constexpr bool is_hex_digit(char byte) { return is_digit(byte) || ((byte | 0x20) >= 'a' && (byte | 0x20) <= 'f'); }
constexpr int hex_value(char digit) { return is_digit(digit) ? digit - '0' : (digit | 0x20) - 'a' + 10; }

/// Each removes from the front of `rest` what it reads.
inline bool take(std::string_view& rest, char byte) {
  if (rest.empty() || rest.front() != byte) return false;
  rest.remove_prefix(1);
  return true;
}
std::string_view take_digits(std::string_view& rest);
/// What comes before the first of `delimiters`.
std::string_view take_until(std::string_view& rest, std::string_view delimiters);
/// Skips whitespace first. Empty at the end.
std::string_view take_word(std::string_view& rest);

/// The number that `digits` spell, or `most` if that is less.
std::uint64_t number_up_to(std::string_view digits, std::uint64_t most);
/// The place of `word` among `words`, from 0; -1 if it is not there.
int index_of_word(std::string_view words, std::string_view word);
inline bool has_word(std::string_view words, std::string_view word) { return index_of_word(words, word) >= 0; }

/// `text` itself if it needs no change, else a view of `scratch`.
std::string_view normalize(std::string_view text, Whitespace whitespace, std::string& scratch);
/// Of the ASCII letters only.
std::string lower_case(std::string_view text);
/// For a message: the first few in quotes, and how many more there are.
std::string list_some(const std::vector<std::string_view>& values);

}  // namespace rowtree::xsd
