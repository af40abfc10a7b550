#include "formats/xlsx/number_format.h"

#include <algorithm>
#include <string>

#include "base/text.h"

namespace rowtree::xlsx {
namespace {

using Shows = NumberFormat::Shows;

/// The first section, which is the one for positive numbers, in lower case and without what is in brackets. Literal
/// text becomes a space, and an elapsed unit `[`.
std::string symbols_of(std::string_view code) {
  const std::string lower = lower_case(code);
  std::string symbols;
  for (std::string_view rest = lower; !rest.empty() && rest.front() != ';';) {
    const char symbol = rest.front();
    rest.remove_prefix(1);
    if (symbol == '[') {
      const std::string_view inside = take_until(rest, "]");
      take(rest, ']');
      if (inside.find_first_of("hms") == 0 && inside.find_first_not_of(inside.front()) == std::string_view::npos)
        symbols += '[';
    } else if (symbol == '"') {
      take_until(rest, "\"");
      take(rest, '"');
      symbols += ' ';
    } else if (symbol == '\\' || symbol == '_' || symbol == '*') {
      rest.remove_prefix(std::min<std::size_t>(rest.size(), 1));
      symbols += ' ';
    } else {
      symbols += symbol;
    }
  }
  return symbols;
}

bool remove_word(std::string& symbols, std::string_view word) {
  const std::size_t at = symbols.find(word);
  if (at != std::string::npos) symbols.erase(at, word.size());
  return at != std::string::npos;
}

}  // namespace

NumberFormat NumberFormat::built_in(std::uint64_t id) {
  const auto is_among = [id](std::uint64_t first, std::uint64_t last) { return id >= first && id <= last; };
  // From 27 to 36 and from 50 to 58 they are Chinese, Japanese and Korean, and from 71 Thai.
  if (id == 22 || id == 77) return {Shows::date_and_time};
  if (id == 46 || id == 79) return {Shows::duration};
  if (is_among(34, 35) || is_among(52, 53) || is_among(55, 56)) return {Shows::date_or_time};
  if (is_among(18, 21) || is_among(32, 33) || is_among(45, 47) || is_among(75, 80)) return {Shows::time};
  if (is_among(14, 17) || is_among(27, 36) || is_among(50, 58) || is_among(71, 81)) return {Shows::date};
  return {};
}

NumberFormat NumberFormat::spelled(std::string_view code) {
  std::string symbols = symbols_of(code);
  const auto has_any = [&](std::string_view some) { return symbols.find_first_of(some) != std::string::npos; };
  if (symbols.size() > 1 && symbols.find_first_not_of('0') == std::string::npos)
    return {.padded_digits = static_cast<std::uint8_t>(std::min<std::size_t>(symbols.size(), UINT8_MAX))};
  if (has_any("[")) return {Shows::duration};
  // Beside a digit's place, letters are an exponent or a unit that was left unquoted. Seconds may have decimals.
  const std::size_t zero = symbols.find('0');
  const bool is_of_seconds =
      zero != std::string::npos && zero >= 2 && symbols[zero - 2] == 's' && !is_letter(symbols[zero - 1]);
  if (has_any("#?") || (has_any("0") && !is_of_seconds)) return {};
  if (symbols.contains("general") || symbols.contains("standard") || symbols == "boolean") return {};
  const bool has_half_day = remove_word(symbols, "am/pm") || remove_word(symbols, "a/p");
  const bool has_time = has_half_day || has_any("hs");
  // `e`, `g` and `b` are the years and eras of other calendars. `m` and `mm` are minutes beside a time.
  const bool has_date = has_any("ydegb") || symbols.contains("mmm") || (has_any("m") && !has_time);
  if (has_date) return {has_time ? Shows::date_and_time : Shows::date};
  return {has_time ? Shows::time : Shows::number};
}

}  // namespace rowtree::xlsx
