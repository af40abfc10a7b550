// Speed: hot
#include "table/text.h"

#include <algorithm>

#include "base/buffer.h"
#include "base/utf8.h"

namespace rowtree::table {
namespace {

constexpr std::string_view kNoBreakSpace = "\u00A0";
constexpr std::string_view kNarrowSpace = "\u202F";

constexpr bool is_white(char byte) { return byte == ' ' || byte == '\t' || byte == '\n' || byte == '\r'; }

char32_t lower_case(char32_t letter) {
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

std::size_t space_length(std::string_view text) {
  if (text.starts_with(' ')) return 1;
  if (text.starts_with(kNoBreakSpace)) return kNoBreakSpace.size();
  return text.starts_with(kNarrowSpace) ? kNarrowSpace.size() : 0;
}

std::string_view trimmed(std::string_view text) {
  while (!text.empty() && (is_white(text.front()) || text.starts_with(kNoBreakSpace))) {
    text.remove_prefix(utf8::sequence_length(text.front()));
  }
  while (!text.empty() && (is_white(text.back()) || text.ends_with(kNoBreakSpace))) {
    text.remove_suffix(is_white(text.back()) ? 1 : kNoBreakSpace.size());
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
  Buffer lower;
  for (const char* at = text.data(); at < text.data() + text.size();) {
    const char32_t letter = utf8::decode(at);
    if (letter == U'ß') {
      lower.append("ss");
    } else {
      utf8::append(lower, lower_case(letter));
    }
  }
  return std::string(lower.view());
}

}  // namespace rowtree::table
