#include "layout/body_watch.h"

#include <algorithm>
#include <utility>

namespace rowtree::table {
namespace {

std::vector<Remedy> remedies_for_reordered(const Row& headings) {
  return {Remedy("dataEndLine", headings.line - 1, "reads the first table"),
          Remedy("headingLine", headings.line, "reads the second")};
}

}  // namespace

BodyWatch::BodyWatch(const Settings& settings, const Header& header, Diagnostics diagnostics)
    : settings_(&settings), header_(&header), diagnostics_(diagnostics), last_line_(header.line) {
  for (const std::string& heading : header.written) {
    if (heading.empty()) continue;
    const std::string& name = headings_.emplace_back(folded(heading));
    if (name.empty()) continue;
    // In either letter case, and with a space on either side.
    const std::uint32_t spaced = size_bit(heading.size() + 1);
    const char capital = is_letter(name.front()) ? static_cast<char>(name.front() & ~' ') : name.front();
    for (const char first : {heading.front(), name.front(), capital}) {
      heading_sizes_[static_cast<unsigned char>(first)] |= size_bit(heading.size()) | spaced;
    }
    heading_sizes_[' '] |= spaced | size_bit(heading.size() + 2);
  }
  std::ranges::sort(headings_);
}

/// Whether the row is made of the headings, each once, and not all in their own columns.
bool BodyWatch::reorders_headings(const Row& row) const {
  // Most rows are told by their first letter or digit, with which no heading begins.
  const char first = row.cells.front().empty() ? ' ' : row.cells.front().front();
  if ((is_letter(first) || is_digit(first)) && heading_sizes_[static_cast<unsigned char>(first)] == 0) return false;
  std::vector<std::string> names;
  bool has_moved = false;
  bool has_label = false;
  for (std::size_t column = 0; column < row.cells.size(); ++column) {
    std::string_view cell = row.cells[column];
    if (column == 0 && cell.starts_with(kByteOrderMark)) cell.remove_prefix(kByteOrderMark.size());
    std::string name = folded(cell);
    if (name.empty()) continue;
    if (!std::ranges::binary_search(headings_, name)) return false;
    has_moved = has_moved || column >= header_->written.size() || name != folded(header_->written[column]);
    // Below headings such as 0, 1 and 2, the same numbers are data.
    has_label = has_label || look_of(cell) == Look::label;
    names.push_back(std::move(name));
  }
  if (!has_moved || !has_label || names.size() < 2) return false;
  std::ranges::sort(names);
  // A narrower row may have only some of them.
  return names == headings_ || (names.size() == row.cells.size() && std::ranges::includes(headings_, names));
}

bool BodyWatch::notice_reordered(const Row& row) {
  if (!reorders_headings(row)) return false;
  if (std::exchange(has_reordered_, true)) return true;
  diagnostics_.warn("CSV_SECOND_TABLE", row.line,
                    {"this row has the headings in another order, as when files are joined, so the values below it "
                     "are under the wrong headings"},
                    remedies_for_reordered(row));
  return true;
}

/// A cell with line breaks looks like a gap too, so this alone proves nothing.
bool BodyWatch::follows_gap(const Row& row) const {
  return row.line > (tail_.rows > 0 ? tail_.line + tail_.rows - 1 : last_line_ + inner_breaks_) + 1;
}

void BodyWatch::see_with_care(const Row& row, std::size_t width) {
  next_plain_line_ = 0;
  if (row.is_empty()) return;
  const bool is_reordered = notice_reordered(row);
  if (!is_reordered && add_to_tail(row, width)) return;
  if (!is_reordered && (follows_gap(row) || tail_.has_note) && !has_second_table_ && heads_another_table(row)) {
    judge_early_rows();
    has_second_table_ = true;
    diagnostics_.warn("CSV_SECOND_TABLE", row.line,
                      {"this row looks like the headings of another table, whose rows were read as part of the first"},
                      remedies_for_tables(row));
  }
  has_sparse_rows_ = has_sparse_rows_ || tail_.has_note;
  tail_ = {};
  if (early_rows_ < kEarlyRows) see_early(row);
  last_line_ = row.line;
  inner_breaks_ = early_rows_ < kEarlyRows ? last_line_of(row) - row.line : 0;
  if (early_rows_ >= kEarlyRows) next_plain_line_ = row.line + 1;
}

bool BodyWatch::add_to_tail(const Row& row, std::size_t width) {
  const bool is_total = looks_like_total(row);
  const bool is_apart = follows_gap(row);
  const std::size_t filled = filled_width(row);
  // "Closing balance;812.40" is a note only where the table has plainly ended.
  const bool is_note =
      !is_total && width > 1 &&
      (filled == 1 || (filled == 2 && width > 3 && looks_.holds_values(0) && (is_apart || tail_.rows > 0) &&
                       look_of(row.cells.front()) == Look::label && is_value(look_of(row.cells[1]))));
  if (!is_total && !is_note) return false;
  if (tail_.rows++ == 0) {
    const std::string_view text = row.cells.front();
    const bool is_sentence = text.contains(": ") || std::ranges::count(text, ' ') > 2;
    const bool is_odd = looks_.holds_values(0) || (is_sentence && text.size() > 2 * longest_first_cell_);
    tail_.line = row.line;
    tail_.follows_gap = is_apart;
    tail_.stands_out = early_rows_ > 0 && look_of(text) == Look::label && (is_odd || (is_apart && !has_sparse_rows_));
  }
  (is_total ? tail_.has_total : tail_.has_note) = true;
  return true;
}

void BodyWatch::see_early(const Row& row) {
  const bool is_first = early_rows_++ == 0;
  if (is_first) {
    first_line_ = row.line;
    first_follows_gap_ = row.line > header_->line + 1;
  }
  if (early_rows_ == 2) second_line_ = row.line;
  longest_first_cell_ = std::max(longest_first_cell_, row.cells.front().size());
  if (is_first && !has_value(row)) {
    first_labels_.assign(row.cells.begin(), row.cells.end());
  } else if (!first_labels_.empty() || early_rows_ <= kRowsForLooks) {
    looks_.add(row);
    for (std::size_t column = 0; column < std::min(row.cells.size(), first_labels_.size()); ++column) {
      if (!looks_like_null(trimmed(first_labels_[column])) && is_value(look_of(row.cells[column])))
        ++values_below_labels_;
    }
  }
  for (std::size_t column = 0; column < std::min(row.cells.size(), header_->written.size()); ++column) {
    if (!row.cells[column].empty() && row.cells[column] == header_->written[column]) ++echoes_;
  }
  if (early_rows_ == kEarlyRows) judge_early_rows();
}

void BodyWatch::judge_early_rows() {
  early_rows_ = early_rows_ == 0 ? 0 : kEarlyRows;
  const std::vector<std::string> labels = std::exchange(first_labels_, {});
  bool has_values = false;
  bool labels_values = false;
  bool is_full = true;
  for (std::size_t column = 0; column < header_->headings.size(); ++column) {
    const bool is_label = column < labels.size() && !looks_like_null(trimmed(labels[column]));
    has_values = has_values || looks_.holds_values(column);
    labels_values = labels_values || (is_label && looks_.holds_values(column));
    is_full = is_full && is_label;
  }
  if (std::exchange(echoes_, 0) > 1 && !has_values && !header_->for_reading_as_data.empty()) {
    diagnostics_.warn("CSV_HEADINGS_LOOK_LIKE_DATA", header_->line,
                      {"this row was taken as the headings, but its words come again in the rows below it"},
                      header_->for_reading_as_data);
  }
  const bool is_placed = settings_->header_rows || settings_->data_start_line > 0;
  if (!labels_values || values_below_labels_ < 2 || is_placed || header_->written.size() < 2) return;
  std::vector remedies{Remedy("dataStartLine", second_line_, "skips it"),
                       Remedy("headingLine", first_line_, "takes it as the headings")};
  const bool lacks_headings =
      header_->written.size() < header_->headings.size() || std::ranges::any_of(header_->written, &std::string::empty);
  if (is_full && (lacks_headings || first_follows_gap_)) std::ranges::reverse(remedies);
  diagnostics_.warn("CSV_SECOND_HEADER_ROW", first_line_,
                    {"this row was read as data, but looks like units or more headings"}, remedies);
}

bool BodyWatch::heads_another_table(const Row& row) const {
  if (early_rows_ == 0 || header_->written.empty() || filled_width(row) < 2) return false;
  bool has_value_column = false;
  for (std::size_t column = 0; column < row.cells.size(); ++column) {
    if (!looks_.holds_values(column)) continue;
    if (is_value(look_of(row.cells[column]))) return false;
    has_value_column = true;
  }
  if (has_value(row)) return false;
  return has_value_column ? looks_.count_unlike(row) > 0 : tail_.has_note && tail_.follows_gap && !has_sparse_rows_;
}

std::vector<Remedy> BodyWatch::remedies_for_tables(const Row& second_headings) const {
  std::vector remedies{Remedy("dataEndLine", last_line_, "reads the first table"),
                       Remedy("headingLine", second_headings.line, "reads the second")};
  // So few rows of so few cells are rather a preamble.
  constexpr std::uint64_t kLongestPreamble = 6;
  const bool is_small = header_->written.size() == 2 || header_->written.size() < filled_width(second_headings);
  if (is_small && last_line_ - header_->line < kLongestPreamble && !looks_.holds_values(0))
    std::ranges::reverse(remedies);
  return remedies;
}

Remedy BodyWatch::footer_remedy() const {
  return {"footerRows", settings_->footer_rows + tail_.rows,
          concat({"leaves out the last ", tail_.rows == 1 ? "row" : counted(tail_.rows, "row")})};
}

void BodyWatch::end() {
  judge_early_rows();
  if (!tail_.has_total && !tail_.stands_out) return;
  diagnostics_.warn(
      tail_.has_total ? "CSV_TOTAL_ROW" : "CSV_NOTES_AT_END", tail_.line,
      {"the file ends with what looks like ", tail_.has_total ? "a total row" : "a note", ", which was read as data"},
      {footer_remedy()});
}

bool BodyWatch::explain(const Row& row, std::size_t width, Fault& fault) {
  const auto put_first = [&](const std::vector<Remedy>& remedies) {
    fault.remedies.insert(fault.remedies.begin(), remedies.begin(), remedies.end());
  };
  if (row.cells.size() > width && !header_->for_wider_rows.empty()) {
    fault.cause = concat({"the rows have ", row.cells.size(), " cells, and there are ", counted(width, "heading")});
    put_first(header_->for_wider_rows);
    return false;
  }
  if (row.malformed_cell != 0) return false;
  // Skipping such a row would not put the values below it in their places.
  if (notice_reordered(row)) {
    fault.cause += "; the row has the headings in another order";
    put_first(remedies_for_reordered(row));
    return false;
  }
  if (looks_like_total(row)) fault.cause += "; it looks like a total row";
  if (settings_->on_invalid_row != OnInvalidRow::error) return false;
  if (early_rows_ == 0 && tail_.rows == 0 && row.cells.size() == width && !header_->written.empty() &&
      !has_value(row) && filled_width(row) > 1 && !fault.issues.empty() &&
      !looks_like_null(fault.issues.front().value)) {
    fault.remedies.emplace_back("dataStartLine", last_line_of(row) + 1, "skips it, if it holds units or more headings");
  }
  // A short row that begins as the data does is ragged.
  is_ragged_ = early_rows_ == 0 || (!follows_gap(row) && tail_.rows == 0 && looks_.holds_values(0) &&
                                    row.cells.size() > 1 && is_value(look_of(row.cells.front())));
  return explain_by(&row, width, fault);
}

bool BodyWatch::explain_by(const Row* later, std::size_t width, Fault& fault) {
  constexpr std::uint64_t kLongestFooter = 1'000;
  if (later == nullptr) {
    if (tables_) fault.remedies.insert(fault.remedies.begin(), tables_->begin(), tables_->end());
    fault.remedies.insert(is_ragged_ ? fault.remedies.end() : fault.remedies.begin(), footer_remedy());
    return false;
  }
  if (later->is_empty() || add_to_tail(*later, width)) return tail_.rows < kLongestFooter;
  const bool is_apart = follows_gap(*later) || tail_.has_note;
  const bool may_be_headings = later->cells.size() != width && !has_value(*later) && !header_->written.empty();
  if (is_apart && (heads_another_table(*later) || (may_be_headings && later->cells.size() > width)) && !tables_) {
    tables_ = remedies_for_tables(*later);
  } else if (may_be_headings && later->cells.size() > width && early_rows_ < kEarlyRows && tail_.rows == 0) {
    fault.remedies.emplace_back("headingLine", later->line, "takes this row as the headings");
  }
  // A narrow row may belong to the footer, unless values follow it under its own headings.
  if (later->cells.size() < width && !(tables_ && has_value(*later))) {
    if (tail_.rows++ == 0) tail_.line = later->line;
    return tail_.rows < kLongestFooter;
  }
  if (tables_) fault.remedies.insert(fault.remedies.begin(), tables_->begin(), tables_->end());
  return false;
}

}  // namespace rowtree::table
