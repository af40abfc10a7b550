#include "layout/column_looks.h"

#include <algorithm>
#include <utility>

#include "base/text.h"

namespace rowtree::table {
namespace {

constexpr std::size_t kYearDigits = 4;

constexpr unsigned bit(Look look) { return 1U << std::to_underlying(look); }

bool is_whole_number(std::string_view text) { return std::ranges::all_of(text, is_digit); }

bool is_year(std::string_view text) {
  return text.size() == kYearDigits && is_whole_number(text) && text >= "1800" && text <= "2100";
}

}  // namespace

void ColumnLooks::add(const Sketch& row) {
  ++rows_;
  columns_.resize(std::max(columns_.size(), row.filled_width));
  for (std::size_t at = row.first; at < row.filled_width; ++at) {
    const Look look = row.looks[at];
    if (look == Look::blank) continue;
    Column& column = columns_[at];
    used_ += column.looks == 0 ? 1 : 0;
    column.looks |= bit(look);
    column.labels += look == Look::label ? 1 : 0;
    const std::string_view text = row.cells[at];
    if (!is_value(look)) {
      column.has_phrases = column.has_phrases || std::ranges::count(text, ' ') > 2;
      continue;
    }
    ++column.values;
    column.years += is_year(text) ? 1 : 0;
    column.wholes += is_whole_number(text) ? 1 : 0;
    column.shortest = std::min(column.shortest, text.size());
    column.longest = std::max(column.longest, text.size());
  }
}

bool ColumnLooks::is_typed(std::size_t column) const {
  constexpr std::size_t kValuesForEachLabel = 5;
  return column < width() && columns_[column].values > kValuesForEachLabel * columns_[column].labels;
}

std::size_t ColumnLooks::count_typed() const {
  std::size_t count = 0;
  for (std::size_t column = 0; column < width(); ++column) count += is_typed(column) ? 1 : 0;
  return count;
}

bool ColumnLooks::begin_with(const Sketch& row) const {
  for (std::size_t column = 0; column < row.filled_width; ++column) {
    if (row.has(column) ? (at(column).looks & bit(row.looks[column])) == 0 : is_used(column)) return false;
  }
  return true;
}

Comparison ColumnLooks::compare(const Sketch& row) const {
  Comparison found;
  std::vector<std::size_t> wholes;
  for (std::size_t column = row.first; column < row.filled_width; ++column) {
    const Look look = row.looks[column];
    if (look < Look::label) continue;
    if (!is_value(look) || (rows_ > 0 && (at(column).looks & bit(look)) == 0)) {
      found.contrasts += is_typed(column) ? 1 : 0;
    } else if (is_whole_number(row.cells[column])) {
      wholes.push_back(column);
    } else {
      ++found.likes;
    }
  }
  const Role of_wholes = wholes.empty() || found.likes > 0 ? Role::data : role_of_wholes(row, wholes);
  (of_wholes == Role::header ? found.contrasts : found.likes) += wholes.size();
  // A matrix has one label, in its corner, and then the values that head its columns.
  const bool heads_matrix = row.labels == 1 && row.looks[row.first] == Look::label && is_typed(row.first);
  if (found.contrasts > found.likes || (found.contrasts > 0 && heads_matrix)) {
    found.role = Role::header;
  } else if (found.likes > 0) {
    found.role = found.contrasts > 0 ? Role::doubtful : of_wholes;
  }
  return found;
}

/// Whole numbers head their columns if they are years, count up, or are more alike than the numbers below them.
Role ColumnLooks::role_of_wholes(const Sketch& row, std::span<const std::size_t> columns) const {
  const auto text_of = [&](std::size_t i) { return row.cells[columns[i]]; };
  const auto step_to = [&](std::size_t i) {
    return number_up_to(text_of(i), UINT32_MAX) - number_up_to(text_of(i - 1), UINT32_MAX);
  };
  const std::size_t count = columns.size();
  const std::size_t length = text_of(0).size();
  bool are_years = true;
  bool have_one_step = count > 1;
  bool have_one_length = count > 1 && length > 1;
  bool are_like_below = true;
  bool lie_above_fractions = true;
  for (std::size_t i = 0; i < count; ++i) {
    const Column below = at(columns[i]);
    are_years = are_years && is_year(text_of(i)) && (below.values == 0 || below.years < below.values);
    have_one_step = have_one_step && (i == 0 || (step_to(i) == step_to(1) && step_to(i) != 0));
    have_one_length = have_one_length && text_of(i).size() == length && (i == 0 || step_to(i) != 0);
    // Short numbers often have one length by chance.
    are_like_below = are_like_below && (length < kYearDigits ? below.shortest <= length && length <= below.longest
                                                             : below.shortest == length && below.longest == length);
    lie_above_fractions = lie_above_fractions && below.wholes < below.values;
  }
  const auto header_if = [](bool is_sure) { return is_sure ? Role::header : Role::doubtful; };
  const bool are_side_by_side = columns.back() - columns.front() + 1 == count;
  const bool follow_label = columns.front() > 0 && (count == 1 || are_side_by_side);
  const bool count_up = have_one_step && step_to(1) == 1;
  if (are_years && count > 1) return Role::header;
  if (are_years && follow_label) return header_if(at(columns.front()).longest != kYearDigits || lie_above_fractions);
  // pandas numbers its columns from 0.
  if (count_up && count > 2 && text_of(0) == "0") return header_if(lie_above_fractions || follow_label);
  if (!follow_label || count == 1) return Role::data;
  if (count_up) return header_if(count > 2 || text_of(0).starts_with('0') || row.count_column_names() > 0);
  if (have_one_length && !are_like_below && count + length > kYearDigits)
    return header_if((count > 2 && length >= kYearDigits) || row.count_column_names() > 0);
  return have_one_step && count > 2 ? Role::doubtful : Role::data;
}

}  // namespace rowtree::table
