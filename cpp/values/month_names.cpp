#include "values/month_names.h"

#include <algorithm>

#include "base/message.h"
#include "base/text.h"

namespace rowtree::table {
namespace {

bool is_in_word(char byte) { return is_letter(byte) || static_cast<signed char>(byte) < 0; }

/// In lower case, and with plain spaces.
std::string plain(std::string_view text) {
  std::string spaced;
  while (!text.empty()) {
    const std::size_t space = space_length(text);
    spaced += space > 0 ? ' ' : text.front();
    text.remove_prefix(std::max<std::size_t>(space, 1));
  }
  return folded(spaced);
}

}  // namespace

MonthNames::MonthNames(std::string_view words) {
  for (const bool are_months : {true, false}) {
    std::string_view line = take_until(words, "\n");
    take(words, '\n');
    for (int place = 0; !line.empty(); ++place) {
      const std::string_view phrase = take_until(line, "|");
      take(line, '|');
      if (!phrase.empty()) phrases_.push_back({.text = plain(phrase), .month = are_months ? place % 12 : -1});
    }
  }
  is_buddhist_ = words == "buddhist";
}

const MonthNames::Phrase* MonthNames::find(std::string_view text, bool takes_months) const {
  const Phrase* longest = nullptr;
  for (const Phrase& phrase : phrases_) {
    const std::size_t size = phrase.text.size();
    if ((phrase.month >= 0 && !takes_months) || !text.starts_with(phrase.text)) continue;
    const bool goes_on =
        size < text.size() && (is_in_word(text[size]) || (is_digit(text[size]) && is_digit(text[size - 1])));
    if (!goes_on && (longest == nullptr || size > longest->text.size())) longest = &phrase;
  }
  return longest;
}

std::optional<std::string> MonthNames::to_english(std::string_view text) const {
  constexpr std::size_t kLongestDate = 160;
  constexpr std::string_view kEnglish = "janfebmaraprmayjunjulaugsepoctnovdec";
  // The Buddhist era is 543 years ahead, and no table has Gregorian years as late as these.
  constexpr std::uint64_t kEraOffset = 543;
  constexpr std::uint64_t kFirstBuddhistYear = 2400;
  if (text.size() > kLongestDate || std::ranges::none_of(text, is_digit)) return {};
  const std::string lower = plain(text);
  std::string english;
  bool is_translated = false;
  for (std::string_view rest = lower; !rest.empty();) {
    if (const std::string_view digits = take_digits(rest); !digits.empty()) {
      const std::uint64_t year = digits.size() == 4 && !english.contains(':') ? number_up_to(digits, 9999) : 0;
      const bool is_of_era = is_buddhist_ && year >= kFirstBuddhistYear;
      english += is_of_era ? concat({year - kEraOffset}) : std::string(digits);
      is_translated |= is_of_era;
      continue;
    }
    const Phrase* phrase = is_in_word(rest.front()) ? find(rest, true) : nullptr;
    // In "mar, 17 mar 2026", the first is a Tuesday.
    if (const Phrase* weekday = phrase != nullptr && english.empty() ? find(rest, false) : nullptr) {
      const std::size_t next = std::min(rest.find_first_not_of("., 0123456789", weekday->text.size()), rest.size());
      if (find(rest.substr(next), true) != nullptr) phrase = weekday;
    }
    if (phrase == nullptr) {
      const auto size = static_cast<std::size_t>(std::ranges::find_if_not(rest, is_in_word) - rest.begin());
      english += rest.substr(0, std::max<std::size_t>(size, 1));
      rest.remove_prefix(std::max<std::size_t>(size, 1));
      continue;
    }
    rest.remove_prefix(phrase->text.size());
    // A full stop may end a short name, or be the only separator before the year.
    if (phrase->month < 0 || rest.starts_with(".,") || rest.starts_with(".-") || rest.starts_with("./"))
      take(rest, '.');
    if (phrase->month >= 0) english += kEnglish.substr(static_cast<std::size_t>(phrase->month) * 3, 3);
    is_translated |= phrase->month >= 0;
  }
  if (!is_translated) return {};
  english.erase(0, english.find_first_not_of(", "));
  english.erase(english.find_last_not_of(",. ") + 1);
  return english;
}

}  // namespace rowtree::table
