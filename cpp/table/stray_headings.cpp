#include "table/stray_headings.h"

#include <algorithm>
#include <cstddef>

#include "base/text.h"
#include "table/moments.h"
#include "table/numbers.h"

namespace rowtree::table {

void StrayHeadings::begin(const Settings& settings, const Header& header) {
  header_ = &header;
  if (header.headings.size() < 2 || header.line == 0) return;
  last_heading_ = header.headings.back();
  if (!settings.header_rows) rows_left_ = kEarlyRows;
}

/// A row of units or subheadings has no number or date, and has a label above a column of nothing else.
[[gnu::cold]] void StrayHeadings::see_early(const Row& row) {
  const bool is_first = rows_left_ == kEarlyRows;
  if (is_first) first_line_ = row.line;
  if (is_first) evidence_ = std::string(row.cells.size(), 0);
  Buffer scratch;
  Moment moment;
  for (std::size_t column = 0; column < std::min(row.cells.size(), evidence_.size()); ++column) {
    if (!is_first && evidence_[column] == 0) continue;
    const std::string_view text = trimmed(row.cells[column]);
    if (text.empty() || find_word("-|?|na|n/a|#n/a|nan|null|none|unknown|", text) >= 0) continue;
    const bool is_value = read_number(text, 0, scratch) != Fit::wrong || read_moment(text, {}, moment) != Fit::wrong;
    if (is_first && is_value) evidence_.clear();
    if (evidence_.empty()) break;
    evidence_[column] = static_cast<char>(is_first || is_value ? evidence_[column] + 1 : 0);
  }
  if (--rows_left_ == 0 || evidence_.empty()) judge_first_row();
}

[[gnu::cold]] void StrayHeadings::judge_first_row() {
  int values = 0;
  for (const char count : evidence_) values += std::max(count - 1, 0);
  evidence_.clear();
  rows_left_ = 0;
  if (values < 2) return;
  diagnostics_.warn("CSV_SECOND_HEADER_ROW", first_line_,
                    {"this row was read as data, but looks like units or more headings"},
                    {Remedy("headerRows", "says how many rows are not data")});
}

[[gnu::cold]] void StrayHeadings::check_repeat(const Row& row) {
  if (row.cells.size() != header_->headings.size()) return;
  // A byte order mark may lead the first cell.
  if (!trimmed(row.cells.front()).ends_with(header_->headings.front())) return;
  for (std::size_t column = 1; column < row.cells.size(); ++column) {
    if (trimmed(row.cells[column]) != header_->headings[column]) return;
  }
  last_heading_ = {};
  diagnostics_.warn("CSV_HEADINGS_REPEATED", row.line,
                    {"this row repeats the headings, and was read as data; give joined files one by one"});
}

}  // namespace rowtree::table
