// Speed: warm
#include "formats/csv/formula_guard.h"

#include <algorithm>

#include "base/hints.h"
#include "base/text.h"

namespace rowtree::csv {
namespace {

std::string_view without_leading(std::string_view text, std::string_view characters) {
  return text.substr(std::min(text.find_first_not_of(characters), text.size()));
}

/// What follows a sign: digits with any decimal and grouping marks, and perhaps an exponent.
bool is_unsigned_number(std::string_view text) {
  std::string_view rest = without_leading(text, "0123456789.,");
  if (without_leading(text, ".,").size() == rest.size()) return false;
  if (rest.size() > 1 && (rest[0] == 'e' || rest[0] == 'E')) {
    const std::string_view exponent = rest.substr(rest[1] == '+' || rest[1] == '-' ? 2 : 1);
    rest = without_leading(exponent, "0123456789");
    if (rest.size() == exponent.size()) return false;
  }
  return without_leading(rest, " \t\r\n").empty();
}

bool is_beyond_ascii(char byte) { return static_cast<signed char>(byte) < 0; }

bool take_any(std::string_view& rest, std::string_view words) {
  for (std::string_view word = take_word(words); !word.empty(); word = take_word(words)) {
    if (!rest.starts_with(word)) continue;
    rest.remove_prefix(word.size());
    return true;
  }
  return false;
}

/// What follows a sign, as in `1 234,50 €`, `$18.87`, `EUR 5`, `03:00:00` and `1h 30min`. It has no operator and no
/// bracket.
bool is_quantity(std::string_view rest) {
  const std::size_t code = rest.size() - without_leading(rest, "ABCDEFGHIJKLMNOPQRSTUVWXYZ$").size();
  if (code > 0 && code <= 3 && rest.substr(code).starts_with(' ')) rest.remove_prefix(code);
  if (code != 1 || !take(rest, '$')) take_any(rest, "€ £ ¥ ₹ ₩ ₽ ₺ ₪");
  rest = without_leading(rest, " ");
  if (rest.empty() || !is_digit(rest.front())) return false;
  for (char last = 0; !rest.empty();) {
    if (take_any(rest, "€ £ ¥ ₹ ₩ ₽ ₺ ₪ ° ’ \u00A0 \u202F ‰ ² ³ µ ł č 円 元")) {
      last = 0;
      continue;
    }
    const char byte = rest.front();
    // A letter before a digit is a cell's address.
    if (is_digit(byte) ? is_letter(last) || last == '$'
                       : !is_letter(byte) && !std::string_view(" .,:'%$").contains(byte))
      return false;
    last = byte;
    rest.remove_prefix(1);
  }
  return true;
}

/// `PT5M`, as ISO 8601 writes it.
bool is_period(std::string_view text) {
  return take(text, 'P') && text.size() > 1 && is_letter(text.back()) && std::ranges::any_of(text, is_digit) &&
         without_leading(text, "0123456789.YMWDTHS").empty();
}

/// What follows a plus. A space between two groups of digits is what keeps it from being a calculation.
bool is_spaced_phone_number(std::string_view text) {
  if (text.empty() || !is_digit(text.front()) || !without_leading(text, "0123456789 ()-/.").empty()) return false;
  for (std::size_t at = 1; at + 1 < text.size(); ++at) {
    if (text[at] == ' ' && (is_digit(text[at - 1]) || text[at - 1] == ')') &&
        (is_digit(text[at + 1]) || text[at + 1] == '('))
      return true;
  }
  return false;
}

bool starts_with_full_width_sign(std::string_view text) {
  return text.starts_with('\xEF') && has_word("＝ ＋ － ＠", text.substr(0, 3));
}

bool is_separator(char byte) { return byte == ';' || byte == ',' || (is_space(byte) && byte != ' '); }

/// Lists and addresses are full of signs after separators, so one counts only before a function or a link to a program.
bool is_inner_formula(std::string_view piece) {
  piece = without_leading(piece, " \"");
  if (piece.starts_with('=') || piece.starts_with("＝")) {
    return !without_leading(piece.substr(piece.front() == '=' ? 1 : 3), "=").empty();
  }
  if (piece.empty() || !(std::string_view("+-@").contains(piece.front()) || starts_with_full_width_sign(piece)))
    return false;
  const auto is_call = [](char name, char next) {
    return (is_letter(name) || is_digit(name)) && (next == '(' || next == '|');
  };
  return std::ranges::adjacent_find(piece, is_call) != piece.end();
}

/// Of an inner formula. After `=`, a name may be in any script or stand apart from its bracket, and a link needs none.
bool calls_anything(std::string_view piece) {
  for (std::size_t at = 1; at < piece.size(); ++at) {
    const char before = piece[at - 1];
    if (piece[at] == '|' || (before == '\'' && (piece[at] == '!' || piece[at] == '#'))) return true;
    if (piece[at] == '(' && is_digit(before)) return true;
    if (!is_letter(before) && !is_beyond_ascii(before)) continue;
    if (without_leading(piece.substr(at), " ").starts_with('(')) return true;
  }
  return false;
}

}  // namespace

ROWTREE_APART bool needs_guard(std::string_view text) {
  if (!looks_like_formula(text)) return false;
  std::string_view rest = without_leading(text, " \t\r\n");
  const bool is_plus = take(rest, '+');
  if (!is_plus && !take(rest, '-')) return true;
  return !is_quantity(rest) && !is_period(rest) && !(is_plus && is_spaced_phone_number(rest));
}

ROWTREE_APART bool looks_like_formula(std::string_view text) {
  // Some spreadsheets trim a cell before they look at it, and East Asian ones accept the full-width signs.
  const std::string_view content = without_leading(text, " \t\r\n");
  if (content.empty()) return false;
  const char first = content.front();
  if (first == '+' || first == '-') return content.size() > 1 && !is_unsigned_number(content.substr(1));
  if (first == '=' || first == '@' || text.front() == '\t' || text.front() == '\r') return true;
  return starts_with_full_width_sign(content);
}

ROWTREE_APART std::size_t find_inner_formula(std::string_view text, std::size_t from, std::string_view delimiter) {
  for (std::size_t at = from; at + 1 < text.size(); ++at) {
    const char byte = text[at];
    if (!is_separator(byte) || text.substr(at, 1) == delimiter) continue;
    const std::string_view rest = text.substr(at + 1);
    const std::string_view piece = rest.substr(0, rest.find(byte));
    if (is_inner_formula(piece) && calls_anything(piece)) return at + 1;
  }
  return std::string_view::npos;
}

std::size_t find_inner_guard(PaddedView text, std::size_t from) {
  const auto next_apostrophe = [text](std::size_t start) {
    const auto is_apostrophe = [](simd::Bytes bytes) { return bytes == '\''; };
    return static_cast<std::size_t>(simd::find(text.data() + start, text.data() + text.size(), is_apostrophe) -
                                    text.data());
  };
  for (std::size_t at = next_apostrophe(from); at < text.size(); at = next_apostrophe(at + 1)) {
    if (at == 0 || !is_separator(text[at - 1])) continue;
    const std::string_view rest = text.substr(at + 1);
    if (is_inner_formula(rest.substr(0, rest.find(text[at - 1])))) return at;
  }
  return std::string_view::npos;
}

ROWTREE_APART bool looks_guarded(PaddedView text) {
  return (text.starts_with('\'') && looks_like_formula(text.substr(1))) ||
         find_inner_guard(text, 0) != std::string_view::npos;
}

}  // namespace rowtree::csv
