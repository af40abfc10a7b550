#include "xsd/values/text.h"

#include <algorithm>
#include <cstddef>

#include "base/message.h"
#include "xml/names.h"

namespace rowtree::xsd {
namespace {

bool is_normal(std::string_view text, Whitespace whitespace) {
  const bool collapses = whitespace == Whitespace::collapse;
  char previous = ' ';
  for (const char byte : text) {
    if (static_cast<unsigned char>(byte) <= ' ' && (byte != ' ' || (collapses && previous == ' '))) return false;
    previous = byte;
  }
  return !collapses || previous != ' ';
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
  while (!rest.empty() && xml::is_space(rest.front())) rest.remove_prefix(1);
  std::size_t count = 0;
  while (count < rest.size() && !xml::is_space(rest[count])) ++count;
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

std::string_view normalize(std::string_view text, Whitespace whitespace, std::string& scratch) {
  if (whitespace == Whitespace::preserve || is_normal(text, whitespace)) return text;
  scratch.clear();
  if (whitespace == Whitespace::replace) {
    for (const char byte : text) scratch += xml::is_space(byte) ? ' ' : byte;
    return scratch;
  }
  for (std::string_view word = take_word(text); !word.empty(); word = take_word(text)) {
    if (!scratch.empty()) scratch += ' ';
    scratch += word;
  }
  return scratch;
}

std::string lower_case(std::string_view text) {
  std::string result(text);
  for (char& byte : result) byte = is_letter(byte) ? static_cast<char>(byte | 0x20) : byte;
  return result;
}

std::string list_some(const std::vector<std::string_view>& values) {
  constexpr std::size_t kMostShown = 12;
  std::string list;
  for (std::size_t i = 0; i < values.size(); ++i) {
    if (i == kMostShown) return concat({list, " and ", values.size() - i, " more"});
    list += concat({i == 0 ? "" : ", ", excerpt(values[i])});
  }
  return list;
}

}  // namespace rowtree::xsd
