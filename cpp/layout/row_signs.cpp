#include "layout/row_signs.h"

#include <utility>

#include "base/invalid_rows.h"
#include "values/moments.h"
#include "values/numbers.h"

namespace rowtree::table {
namespace {

constexpr unsigned bit(Look look) { return 1U << std::to_underlying(look); }

bool is_whole_number(std::string_view text) { return std::ranges::all_of(text, is_digit); }

bool is_year(std::string_view text) {
  return text.size() == 4 && is_whole_number(text) && text >= "1800" && text <= "2100";
}

}  // namespace

std::size_t filled_width(const Row& row) {
  std::size_t width = row.cells.size();
  while (width > 1 && trimmed(row.cells[width - 1]).empty()) --width;
  return width;
}

std::uint64_t last_line_of(const Row& row) { return row.line + count_line_breaks(row.text); }

Look look_of(std::string_view cell) {
  constexpr std::size_t kLongestValue = 100;
  std::string_view text = trimmed(cell);
  if (text.size() > kLongestValue) return Look::label;
  if (!text.empty() && is_whole_number(text)) return text.size() > 1 && text.front() == '0' ? Look::code : Look::number;
  if (looks_like_null(text)) return Look::blank;
  const std::size_t at_sign = text.find('@', 1);
  const bool is_mail = at_sign != std::string_view::npos && text.substr(at_sign).contains('.');
  if ((is_mail || text.starts_with("http://") || text.starts_with("https://")) && !text.contains(' '))
    return Look::address;
  if (std::ranges::none_of(text, is_digit)) return Look::label;
  Buffer scratch;
  if (read_number(text, Spelling{.unit = "%"}, scratch) != Fit::wrong) return Look::number;
  Moment moment;
  return read_moment(text, std::string_view(), moment) != Fit::wrong ? Look::moment : Look::label;
}

bool has_value(const Row& row) {
  return std::ranges::any_of(row.cells, [](std::string_view cell) { return is_value(look_of(cell)); });
}

void ColumnLooks::add(const Row& row) {
  columns_.resize(std::max(columns_.size(), row.cells.size()));
  for (std::size_t at = 0; at < row.cells.size(); ++at) {
    Column& column = columns_[at];
    const std::string_view text = trimmed(row.cells[at]);
    const Look look = look_of(text);
    if (look == Look::blank) continue;
    column.looks |= bit(look);
    column.shortest = std::min(column.shortest, text.size());
    column.longest = std::max(column.longest, text.size());
    column.has_only_years = column.has_only_years && is_year(text);
  }
}

bool ColumnLooks::holds_values(std::size_t column) const {
  return column < columns_.size() && columns_[column].looks != 0 && (columns_[column].looks & bit(Look::label)) == 0;
}

std::size_t ColumnLooks::count_unlike(const Row& row) const {
  std::size_t count = 0;
  for (std::size_t at = 0; at < row.cells.size(); ++at) {
    if (!holds_values(at)) continue;
    const Look look = look_of(row.cells[at]);
    if (look != Look::blank && (columns_[at].looks & bit(look)) == 0) ++count;
  }
  return count;
}

bool ColumnLooks::fits(const Row& row) const {
  if (count_unlike(row) > 0) return false;
  std::vector<std::size_t> wholes;
  for (std::size_t at = 0; at < std::min(row.cells.size(), columns_.size()); ++at) {
    const Look look = look_of(row.cells[at]);
    if (!is_value(look) || (columns_[at].looks & bit(look)) == 0) continue;
    if (!is_whole_number(trimmed(row.cells[at]))) return true;
    wholes.push_back(at);
  }
  return !wholes.empty() && !are_series(row, wholes);
}

/// Years; or, side by side after a label, numbers that count up or are more alike than those below them.
bool ColumnLooks::are_series(const Row& row, const std::vector<std::size_t>& columns) const {
  const auto text_of = [&](std::size_t i) { return trimmed(row.cells[columns[i]]); };
  const auto step_to = [&](std::size_t i) {
    return number_up_to(text_of(i), UINT32_MAX) - number_up_to(text_of(i - 1), UINT32_MAX);
  };
  const std::size_t count = columns.size();
  const std::size_t length = text_of(0).size();
  bool are_years = true;
  bool have_one_step = count > 2 || (count == 2 && step_to(1) == 1);
  bool have_one_length = count > 1 && length > (count > 2 ? 1 : 2);
  bool are_like_below = true;
  for (std::size_t i = 0; i < count; ++i) {
    const Column& below = columns_[columns[i]];
    are_years = are_years && is_year(text_of(i)) && !below.has_only_years;
    have_one_step = have_one_step && (i == 0 || (step_to(i) == step_to(1) && step_to(i) != 0));
    have_one_length = have_one_length && text_of(i).size() == length && (i == 0 || step_to(i) != 0);
    are_like_below = are_like_below && below.shortest == length && below.longest == length;
  }
  const bool follow_label = columns.front() > 0 && columns.back() - columns.front() + 1 == count;
  return are_years || (follow_label && (have_one_step || (have_one_length && !are_like_below)));
}

}  // namespace rowtree::table
