// Speed: warm
#include "formats/csv/formula_guard.h"

#include <algorithm>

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

}  // namespace

[[gnu::noinline]] bool looks_like_formula(std::string_view text) {
  // Some spreadsheets trim a cell before they look at it, and East Asian ones accept the full-width signs.
  const std::string_view content = without_leading(text, " \t\r\n");
  if (content.empty()) return false;
  const char first = content.front();
  if (first == '+' || first == '-') return content.size() > 1 && !is_unsigned_number(content.substr(1));
  if (first == '=' || first == '@' || text.front() == '\t' || text.front() == '\r') return true;
  return starts_with_full_width_sign(content);
}

[[gnu::noinline]] std::size_t find_inner_formula(std::string_view text, std::size_t from, std::string_view delimiter) {
  for (std::size_t at = from; at + 1 < text.size(); ++at) {
    const char byte = text[at];
    if (!is_separator(byte) || text.substr(at, 1) == delimiter) continue;
    const std::string_view rest = text.substr(at + 1);
    if (is_inner_formula(rest.substr(0, rest.find(byte)))) return at + 1;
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

[[gnu::noinline]] bool looks_guarded(PaddedView text) {
  return (text.starts_with('\'') && looks_like_formula(text.substr(1))) ||
         find_inner_guard(text, 0) != std::string_view::npos;
}

}  // namespace rowtree::csv
