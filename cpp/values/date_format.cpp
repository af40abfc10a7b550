// Speed: warm
#include "values/date_format.h"

#include <algorithm>
#include <string>

#include "base/error.h"
#include "base/hints.h"
#include "base/text.h"

namespace rowtree::table {
namespace {

constexpr std::size_t kWindowSize = sizeof "[1930]" - 1;

bool starts_with_window(std::string_view text) {
  return text.size() >= kWindowSize && text[0] == '[' && text[kWindowSize - 1] == ']' &&
         std::ranges::all_of(text.substr(1, kWindowSize - 2), is_digit);
}

}  // namespace

bool PatternParts::next(char& symbol, std::size_t& count) {
  count = 0;
  for (;; quote_ = quote_ == 0 ? symbol : '\0') {
    if (rest_.empty()) return false;
    symbol = rest_.front();
    rest_.remove_prefix(1);
    if (quote_ == 0 ? symbol != '\'' && symbol != '"' : symbol != quote_) break;
  }
  if (quote_ != 0 || symbol == 'T') return true;
  if (is_letter(symbol) || (symbol == '0' && last_symbol_ == 's')) {
    symbol = last_symbol_ = take_letters(symbol, count);
  } else if (symbol == '\\' && !rest_.empty()) {
    symbol = rest_.front();
    rest_.remove_prefix(1);
  } else if (symbol == '[' || symbol == ';' || symbol == '@' || symbol == '*' || symbol == '#') {
    // Elapsed time, a locale, sections and padding.
    symbol = kUnknown;
    count = 1;
  }
  return true;
}

char PatternParts::take_letters(char letter, std::size_t& count) {
  for (count = 1; take(rest_, letter);) ++count;
  switch (to_lower(letter)) {
    case 'y':
      if (count == 2 && starts_with_window(rest_)) rest_.remove_prefix(kWindowSize);
      return count == 1 ? kUnknown : 'y';
    case 'm': {
      if (count > 2) return count > 4 ? kUnknown : 'M';
      const auto following = std::ranges::find_if(rest_, is_letter);
      const bool precedes_seconds = following != rest_.end() && to_lower(*following) == 's';
      return last_symbol_ == 'h' || precedes_seconds ? 'm' : 'M';
    }
    case 'd':
      return count > 2 ? 'e' : 'd';
    case 'e':
      // The small letter is a year in Excel.
      return letter == 'E' ? 'e' : kUnknown;
    case 'h':
      return count > 2 ? kUnknown : 'h';
    case 's':
      if (letter == 'S' && last_symbol_ == 's') return 'S';
      return count > 2 ? kUnknown : 's';
    case '0':
      return 'S';
    case 'a':
      if (find_word("m/pm|", rest_.substr(0, 4)) >= 0) rest_.remove_prefix(4);
      return count > 2 ? kUnknown : 'a';
    case 'x':
    case 'z':
      return 'z';
    default:
      return kUnknown;
  }
}

ROWTREE_COLD std::string parts_of_pattern(std::string_view pattern) {
  std::string parts;
  const bool is_known = walk_pattern(pattern, [&](char symbol, std::size_t count) {
    if (count > 0) parts += symbol;
    return count == 0 || symbol != PatternParts::kUnknown;
  });
  return is_known ? parts : "";
}

int first_short_year(std::string_view pattern) {
  const std::string_view window = pattern.substr(std::min(pattern.find('['), pattern.size()));
  return starts_with_window(window) ? static_cast<int>(number_up_to(window.substr(1, 4), 9900)) : 1969;
}

ROWTREE_COLD bool have_opposite_orders(std::string_view pattern, std::string_view other) {
  const auto order_of = [](std::string_view own) {
    std::string parts = lower_case(own).contains("mmm") ? "" : parts_of_pattern(own);
    std::erase_if(parts, [](char symbol) { return !std::string_view("dMy").contains(symbol); });
    return parts;
  };
  return has_word("dMyMdy MdydMy", order_of(pattern) + order_of(other));
}

ROWTREE_COLD void check_date_format(std::string_view date_format) {
  const std::string parts = parts_of_pattern(date_format);
  const auto has_one = [&](char symbol) { return std::ranges::count(parts, symbol) == 1; };
  if (has_one('y') && has_one('M') && has_one('d')) return;
  fail_option(
      "dateFormat",
      {excerpt(date_format),
       " is not a pattern with one year, month and day, such as dd/MM/yyyy; other letters go in single quotes"});
}

}  // namespace rowtree::table
