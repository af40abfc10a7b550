#include "layout/first_rows.h"

#include <algorithm>
#include <utility>

namespace rowtree::table {
namespace {

constexpr std::size_t kMostRowsAbove = 20;
constexpr std::size_t kRowsBelow = 10;
/// "Balance;812.40;EUR"
constexpr std::size_t kMostCellsInPreamble = 3;

std::size_t count_filled(const Row& row) {
  return static_cast<std::size_t>(
      std::ranges::count_if(row.cells, [](std::string_view cell) { return !trimmed(cell).empty(); }));
}

/// Rows are compared by these, since only one of them lasts at a time.
std::vector<Look> looks_of(const Row& row) {
  std::vector<Look> looks;
  for (const std::string_view cell : row.cells) looks.push_back(look_of(cell));
  return looks;
}

/// Whether some column has the same kind of value in both.
bool shares_value(std::span<const Look> looks, const Row& row) {
  for (std::size_t column = 0; column < std::min(looks.size(), row.cells.size()); ++column) {
    if (is_value(looks[column]) && look_of(row.cells[column]) == looks[column]) return true;
  }
  return false;
}

}  // namespace

void FirstRows::add(const Row& row) {
  latest_ = &row;
  if (row.is_empty()) return;
  sketches_.push_back({.index = held_.size(),
                       .line = row.line,
                       .width = row.cells.size(),
                       .filled_width = filled_width(row),
                       .follows_gap = !sketches_.empty() && row.line > last_filled_line_ + 1});
  last_filled_line_ = last_line_of(row);
}

bool FirstRows::hold_latest() {
  constexpr std::size_t kMostBytes = std::size_t{4} << 20;
  if (held_.lease().bytes() + latest_->most_bytes > kMostBytes || !held_.add(*latest_)) return false;
  latest_ = nullptr;
  return true;
}

std::size_t FirstRows::count_titles() const {
  const auto fuller = std::ranges::find_if(sketches_, [](const Sketch& row) { return row.filled_width > 1; });
  return static_cast<std::size_t>(fuller - sketches_.begin());
}

bool FirstRows::is_enough(bool has_headings_first) {
  const std::size_t first = has_headings_first ? 0 : count_titles();
  if (first > kMostRowsAbove || sketches_.size() > (has_headings_first ? 0 : kMostRowsAbove) + kRowsBelow) return true;
  if (sketches_.size() != first + 2) return false;
  // Most files begin with plain headings and a row of their width, and their first record need not wait.
  const Sketch& headings = sketches_[first];
  const Sketch& next = sketches_.back();
  if (headings.filled_width != headings.width || next.width != headings.width || has_value(row_of(headings)))
    return false;
  return has_headings_first || is_value(look_of(row_of(next).cells.front())) ||
         (headings.width > 2 && !trimmed(row_of(headings).cells.front()).ends_with(':'));
}

std::size_t FirstRows::find_headings(bool is_ragged) {
  const std::size_t first = count_titles();
  if (first > kMostRowsAbove || first == sketches_.size()) return 0;
  for (std::size_t number = first + 1; number < std::min(sketches_.size(), kMostRowsAbove + 1); ++number) {
    const Row& above = row_of(sketches_[number - 1]);
    const bool is_title = sketches_[number - 1].filled_width == 1;
    if (!is_title && (count_filled(above) > kMostCellsInPreamble || is_value(look_of(above.cells.front())))) break;
    if (ends_preamble(first, number, is_ragged)) return number;
  }
  return first;
}

/// Whether the rows from `first` up to `number`, which are short and begin with labels, are no part of its table.
bool FirstRows::ends_preamble(std::size_t first, std::size_t number, bool is_ragged) {
  const Sketch& candidate = sketches_[number];
  const std::size_t cells = count_filled(row_of(candidate));
  bool has_colon = false;
  bool is_fuller = true;
  for (const Sketch& above : std::span(sketches_).subspan(first, number - first)) {
    const Row& row = row_of(above);
    has_colon = has_colon || trimmed(row.cells.front()).ends_with(':');
    is_fuller = is_fuller && count_filled(row) < cells && (above.filled_width < candidate.filled_width);
  }
  const bool is_set_apart = candidate.follows_gap || (has_colon && is_fuller);
  const bool begins_with_value = has_value(row_of(sketches_[first]));
  // Above two columns, only the labels tell a preamble from the table.
  if (!is_fuller && !(candidate.follows_gap && has_colon && cells > 1)) return false;
  if (trimmed(row_of(candidate).cells.front()).ends_with(':') && cells <= kMostCellsInPreamble) return false;

  const bool is_padded = is_ragged || sketches_[first].width == candidate.width;
  if (number + 1 == sketches_.size()) return is_set_apart && !has_value(row_of(candidate));
  // The row below may have a trailing delimiter that the headings lack.
  const Sketch& next = sketches_[number + 1];
  if (next.filled_width > candidate.width || (!is_ragged && next.width < candidate.filled_width)) return false;
  const ColumnLooks below = looks_below(number);
  // Headings with rows of their own width, which look like those further down, are the table's start.
  bool begins_table = number > first + 1 && !has_colon && !begins_with_value;
  for (const Sketch& above : std::span(sketches_).subspan(first + 1, number - first - 1)) {
    begins_table = begins_table && above.filled_width == sketches_[first].filled_width && below.fits(row_of(above));
  }
  const std::vector<Look> looks = looks_of(row_of(candidate));
  const bool is_like_neighbour =
      shares_value(looks, row_of(sketches_[number - 1])) || shares_value(looks, row_of(next));
  const Row& row = row_of(candidate);
  if (below.fits(row))
    return is_set_apart && !begins_table && (has_colon || begins_with_value || first > 0 || !is_padded) &&
           cells > kMostCellsInPreamble - 1;
  const bool is_all_labels = !has_value(row);
  // A line of the preamble that is fuller than those above it has blanks behind it, or a value in it.
  if (next.filled_width > candidate.filled_width ||
      (!is_all_labels && cells <= kMostCellsInPreamble && next.follows_gap))
    return false;
  // Being wider is not enough: so is a row of data with a cell too many.
  const bool stands_out = below.count_unlike(row) > 0 && (is_all_labels || (!is_padded && !is_like_neighbour));
  return stands_out || is_set_apart || begins_with_value;
}

ColumnLooks FirstRows::looks_below(std::size_t number) {
  ColumnLooks looks;
  const auto below = std::span(sketches_).subspan(number + 1);
  const std::string first_heading(row_of(sketches_[number]).cells.front());
  for (const Sketch& sketch : below.first(std::min(below.size(), kRowsBelow))) {
    const Row& row = row_of(sketch);
    const bool is_note = sketch.filled_width == 1 && sketches_[number].filled_width > 1;
    const bool may_repeat = !first_heading.empty() && row.cells.front().ends_with(first_heading) && !has_value(row);
    if (!is_note && !may_repeat && !looks_like_total(row)) looks.add(row);
  }
  return looks;
}

const Row* FirstRows::take() {
  if (taken_ < held_.size()) return &held_.at(taken_++);
  held_.drop_first(std::exchange(taken_, 0));
  sketches_.clear();
  return std::exchange(latest_, nullptr);
}

}  // namespace rowtree::table
