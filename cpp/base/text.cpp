// Speed: hot
#include "base/text.h"

#include <algorithm>

#include "base/buffer.h"
#include "base/message.h"
#include "base/utf8.h"

namespace rowtree {
namespace {

constexpr std::string_view kNoBreakSpace = "\u00A0";
constexpr std::string_view kNarrowSpace = "\u202F";

char32_t small_letter(char32_t letter) {
  const auto within = [letter](char32_t first, char32_t last) { return letter >= first && letter <= last; };
  if (within('A', 'Z') || (within(U'À', U'Þ') && letter != U'×') || within(U'Α', U'Ϋ') || within(U'А', U'Я')) {
    return letter + 0x20;
  }
  if (within(U'Ѐ', U'Џ')) return letter + 0x50;
  if (letter == U'İ' || letter == U'ı') return 'i';
  if (letter == U'ς') return U'σ';
  if (letter == U'Ÿ') return U'ÿ';
  // In these blocks each capital is followed by its small letter.
  if (within(U'Ā', U'ķ') || within(U'Ŋ', U'ŷ') || within(U'Ș', U'ț') || within(U'Ạ', U'ỹ')) return letter | 1U;
  if (within(U'Ĺ', U'ň') || within(U'Ź', U'ž')) return letter + (letter & 1U);
  return letter;
}

}  // namespace

std::string_view take_digits(std::string_view& rest) {
  std::size_t count = 0;
  while (count < rest.size() && is_digit(rest[count])) ++count;
  const std::string_view digits(rest.data(), count);
  rest.remove_prefix(count);
  return digits;
}

std::string_view take_word(std::string_view& rest) {
  while (!rest.empty() && is_space(rest.front())) rest.remove_prefix(1);
  std::size_t count = 0;
  while (count < rest.size() && !is_space(rest[count])) ++count;
  const std::string_view word(rest.data(), count);
  rest.remove_prefix(count);
  return word;
}

std::string_view take_until(std::string_view& rest, std::string_view delimiters) {
  const std::string_view part(rest.data(), std::min(rest.find_first_of(delimiters), rest.size()));
  rest.remove_prefix(part.size());
  return part;
}

std::uint64_t number_up_to(std::string_view digits, std::uint64_t most) {
  std::uint64_t number = 0;
  for (const char digit : digits) {
    number = (number * 10) + static_cast<std::uint64_t>(digit - '0');
    if (number > most) return most;
  }
  return number;
}

int index_of_word(std::string_view words, std::string_view word) {
  for (int index = 0;; ++index) {
    const std::string_view next = take_word(words);
    if (next.empty()) return -1;
    if (next == word) return index;
  }
}

std::size_t space_length(std::string_view text) {
  if (text.starts_with(' ')) return 1;
  if (text.starts_with(kNoBreakSpace)) return kNoBreakSpace.size();
  return text.starts_with(kNarrowSpace) ? kNarrowSpace.size() : 0;
}

std::string_view trimmed(std::string_view text) {
  while (!text.empty() && (is_space(text.front()) || text.starts_with(kNoBreakSpace))) {
    text.remove_prefix(utf8::sequence_length(text.front()));
  }
  while (!text.empty() && (is_space(text.back()) || text.ends_with(kNoBreakSpace))) {
    text.remove_suffix(is_space(text.back()) ? 1 : kNoBreakSpace.size());
  }
  return text;
}

int find_word(std::string_view words, std::string_view text) {
  int place = 0;
  std::size_t start = 0;
  for (std::size_t at = 0; at < words.size(); ++at) {
    if (words[at] != '|') continue;
    if (at - start == text.size() && std::equal(text.begin(), text.end(), words.data() + start,
                                                [](char typed, char known) { return to_lower(typed) == known; })) {
      return place;
    }
    start = at + 1;
    ++place;
  }
  return -1;
}

std::string folded(std::string_view text) {
  text = trimmed(text);
  if (std::ranges::all_of(text, [](char byte) { return static_cast<signed char>(byte) >= 0; })) return lower_case(text);
  Buffer lower;
  for (const char* at = text.data(); at < text.data() + text.size();) {
    const char32_t letter = utf8::decode(at);
    if (letter == U'ß') {
      lower.append("ss");
    } else {
      utf8::append(lower, small_letter(letter));
    }
  }
  return std::string(lower.view());
}

std::string lower_case(std::string_view text) {
  std::string result(text);
  for (char& byte : result) byte = to_lower(byte);
  return result;
}

std::string column_letters(std::size_t column) {
  constexpr std::size_t kLetters = 26;
  const char last = static_cast<char>('A' + column % kLetters);
  return (column < kLetters ? "" : column_letters(column / kLetters - 1)) + last;
}

std::string list_some(std::span<const std::string_view> values) {
  constexpr std::size_t kMostShown = 12;
  std::string list;
  for (std::size_t i = 0; i < values.size(); ++i) {
    if (i == kMostShown) return concat({list, " and ", values.size() - i, " more"});
    list += concat({i == 0 ? "" : ", ", excerpt(values[i])});
  }
  return list;
}

}  // namespace rowtree
