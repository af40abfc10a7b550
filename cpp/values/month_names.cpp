#include "values/month_names.h"

#include "base/text.h"

namespace rowtree::table {

MonthNames::MonthNames(std::string_view words)
    : months_(folded(words.substr(0, words.find('\n')))), others_(folded(words.substr(words.find('\n') + 1))) {}

std::optional<std::string> MonthNames::to_english(std::string_view text) const {
  constexpr std::size_t kLongestDate = 100;
  constexpr std::string_view kEnglish = "janfebmaraprmayjunjulaugsepoctnovdec";
  std::string english;
  bool has_month = false;
  while (!text.empty() && text.size() <= kLongestDate) {
    std::size_t size = 0;
    while (size < text.size() && (is_letter(text[size]) || static_cast<signed char>(text[size]) < 0) &&
           space_length(text.substr(size)) == 0) {
      ++size;
    }
    const std::string word = folded(text.substr(0, size));
    if (size == 0) {
      english += space_length(text) > 0 ? ' ' : text.front();
      size = std::max<std::size_t>(space_length(text), 1);
    } else if (const int month = find_word(months_, word); month >= 0) {
      english += kEnglish.substr(static_cast<std::size_t>(month % 12) * 3, 3);
      has_month = true;
    } else if (find_word(others_, word) < 0) {
      english += text.substr(0, size);
    } else if (text.substr(size).starts_with('.')) {
      ++size;
    }
    text.remove_prefix(size);
  }
  if (!has_month) return {};
  english.erase(0, english.find_first_not_of(", "));
  english.erase(english.find_last_not_of(", ") + 1);
  return english;
}

}  // namespace rowtree::table
