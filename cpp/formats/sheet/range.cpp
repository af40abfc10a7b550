#include "formats/sheet/range.h"

#include <algorithm>

#include "base/text.h"

namespace rowtree::sheet {
namespace {

/// One end of a range. Both count from 1, and 0 is open.
struct Corner {
  std::int64_t line = 0;
  std::int64_t column = 0;
};

std::int64_t take_count(std::string_view& rest) {
  return static_cast<std::int64_t>(number_up_to(take_digits(rest), kMostLines + 1));
}

std::optional<Corner> read_a1(std::string_view text) {
  Corner corner;
  take(text, '$');
  for (; !text.empty() && is_letter(text.front()) && corner.column <= kMostColumns; text.remove_prefix(1))
    corner.column = corner.column * 26 + (to_lower(text.front()) - 'a' + 1);
  take(text, '$');
  const bool has_line = !text.empty();
  corner.line = take_count(text);
  if (!text.empty() || (has_line ? corner.line : corner.column) == 0) return {};
  return corner;
}

std::optional<Corner> read_r1c1(std::string_view text, Corner own) {
  const auto take_part = [&text](char letter, std::int64_t own_number) -> std::int64_t {
    if (text.empty() || to_lower(text.front()) != letter) return 0;
    text.remove_prefix(1);
    if (!take(text, '[')) return !text.empty() && is_digit(text.front()) ? take_count(text) : own_number;
    const std::int64_t distance = take(text, '-') ? -take_count(text) : take_count(text);
    return take(text, ']') && own_number + distance > 0 ? own_number + distance : -1;
  };
  Corner corner;
  corner.line = take_part('r', own.line);
  corner.column = take_part('c', own.column);
  if (!text.empty() || corner.line < 0 || corner.column < 0 || corner.line + corner.column == 0) return {};
  return corner;
}

template <class Read>
std::optional<Range> read_corners(std::string_view text, Read read_corner) {
  const std::optional<Corner> first = read_corner(take_until(text, ":"));
  const bool is_one_cell = !take(text, ':');
  const std::optional<Corner> last = is_one_cell ? first : read_corner(text);
  if (!first || !last || (is_one_cell && (first->line == 0 || first->column == 0))) return {};
  if (std::max(first->line, last->line) > kMostLines || std::max(first->column, last->column) > kMostColumns) return {};
  const auto or_edge = [](std::int64_t number, std::uint32_t edge) {
    return number == 0 ? edge : static_cast<std::uint32_t>(number);
  };
  const auto [top, bottom] = std::minmax({or_edge(first->line, 1), or_edge(last->line, kMostLines)});
  const auto [left, right] = std::minmax({or_edge(first->column, 1), or_edge(last->column, kMostColumns)});
  return Range{top, bottom, left - 1, right - 1};
}

}  // namespace

Range Range::from(std::size_t line, std::size_t column, std::size_t lines, std::size_t columns) {
  const auto up_to = [](std::uint64_t number, std::uint32_t most) {
    return static_cast<std::uint32_t>(std::min<std::uint64_t>(number, most));
  };
  return {up_to(line, kMostLines), up_to(std::uint64_t{line} + std::max<std::size_t>(lines, 1) - 1, kMostLines),
          up_to(column, kMostColumns - 1),
          up_to(std::uint64_t{column} + std::max<std::size_t>(columns, 1) - 1, kMostColumns - 1)};
}

std::optional<Range> read_range(std::string_view text) { return read_corners(text, read_a1); }

std::optional<Range> read_r1c1_range(std::string_view text, std::size_t line, std::size_t column) {
  const Corner own{static_cast<std::int64_t>(line), static_cast<std::int64_t>(column) + 1};
  return read_corners(text, [own](std::string_view corner) { return read_r1c1(corner, own); });
}

std::optional<std::string> take_sheet_name(std::string_view& reference, char mark) {
  std::string_view rest = reference;
  std::string name;
  if (!rest.starts_with('\'')) name = take_until(rest, {&mark, 1});
  while (take(rest, '\'')) {
    name += take_until(rest, "'");
    if (take(rest, '\'') && rest.starts_with('\'')) name += '\'';
  }
  if (!take(rest, mark)) return {};
  reference = rest;
  return name;
}

bool sums_rows_above(std::string_view formula, Notation notation, std::size_t line, std::size_t column) {
  std::string plain;
  if (formula.starts_with("of:") || formula.starts_with("oooc:")) {
    // `of:=SUM([.C2:.C9])`
    plain = formula.substr(formula.find(':') + 1);
    std::erase_if(plain, [](char byte) { return byte == '[' || byte == ']' || byte == '.'; });
    formula = plain;
    notation = Notation::a1;
  }
  formula.remove_prefix(std::min(formula.find_first_not_of("=+ "), formula.size()));
  const int function = find_word("sum|subtotal|", take_until(formula, "("));
  if (function < 0 || !take(formula, '(') || !formula.ends_with(')')) return false;
  formula.remove_suffix(1);
  constexpr std::string_view kSeparators = ",;+~";
  // A subtotal's first argument says how it adds up.
  if (function == 1) take_until(formula, kSeparators);
  if (function == 1 && !take(formula, ',') && !take(formula, ';')) return false;
  for (;; formula.remove_prefix(1)) {
    const std::string_view text = trimmed(take_until(formula, kSeparators));
    const std::optional<Range> range =
        notation == Notation::a1 ? read_range(text) : read_r1c1_range(text, line, column);
    if (!range || range->first_column != column || range->last_column != column || range->last_line >= line)
      return false;
    if (formula.empty()) return true;
  }
}

}  // namespace rowtree::sheet
