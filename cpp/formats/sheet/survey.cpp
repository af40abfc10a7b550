// Speed: warm
#include "formats/sheet/survey.h"

#include <algorithm>

#include "base/text.h"
#include "base/utf8.h"

namespace rowtree::sheet {

using table::CellType;

Survey::Survey(Book& book, std::size_t sheet, const Range& range, std::size_t most_rows)
    : grid_(book.sheets[sheet].name, CellValues(book.date_system, false), book.limits(), book.budget()),
      parser_(book.read(sheet, grid_)),
      range_(range),
      rows_left_(most_rows) {}

Status Survey::run() {
  while (rows_left_ > 0) {
    const Status read = parser_->next();
    if (read == Status::need_input) return read;
    const GridRow& row = grid_.row();
    if (read == Status::end || row.line > range_.last_line) break;
    while (grid_.has_merge_by(row.line)) grid_.take_merge();
    if (row.line < range_.first_line) continue;
    take(row);
    if (content_ != Content::table) judge(row);
    --rows_left_;
  }
  rows_left_ = 0;
  return Status::end;
}

void Survey::take(const GridRow& row) {
  const std::size_t end = std::min<std::size_t>(row.cells.size(), range_.last_column + 1);
  for (std::size_t column = range_.first_column; column < end; ++column) {
    const GridRow::Cell& cell = row.cells[column];
    if (cell.size == 0) continue;
    if (column >= used_columns_.size()) used_columns_.resize(column + 1);
    used_columns_[column] = true;
    has_formula_ = has_formula_ || cell.has_formula;
    has_result_ = has_result_ || (cell.has_formula && has_result(row, cell));
  }
}

/// A table is two rows of several values, or a list: a column of short texts, or a name with a number below it.
void Survey::judge(const GridRow& row) {
  constexpr std::size_t kShortestList = 3;
  constexpr std::size_t kLongestListItem = 60;
  const GridRow::Cell& first =
      *std::ranges::find_if(row.cells, [](const GridRow::Cell& cell) { return cell.size > 0; });
  const std::string_view text = trimmed(row.text_of(first));
  const bool is_labelled_value = row.filled == 2 && (text.ends_with(':') || text.ends_with("："));
  const bool is_wide = row.filled > 1 && !is_labelled_value;
  const bool is_item = row.filled == 1 && (!text.contains(' ') || utf8::count_characters(text) <= kLongestListItem);
  if (row.line != last_line_ + 1) list_length_ = 0;
  list_length_ = is_item ? list_length_ + 1 : 0;
  const bool is_list = list_length_ >= kShortestList || (list_length_ > 1 && first.type == CellType::number);
  content_ = is_list || (was_wide_ && is_wide) ? Content::table : Content::loose_values;
  was_wide_ = was_wide_ || is_wide;
  last_line_ = row.line;
}

}  // namespace rowtree::sheet
