// Speed: warm
#include "formats/sheet/grid.h"

#include <algorithm>
#include <functional>
#include <utility>

#include "base/error.h"
#include "base/text.h"

namespace rowtree::sheet {

using table::CellType;

Grid::Grid(std::string sheet, CellValues values, const Limits& limits, Budget& budget)
    : sheet_(std::move(sheet)),
      values_(std::move(values)),
      limits_(&limits),
      most_columns_(std::min<std::size_t>(limits.max_columns, kMostColumns)),
      merges_lease_(budget) {
  row_.text.reserve(0);
  row_before_.text.reserve(0);
}

void Grid::begin_row(std::size_t line, bool is_hidden) {
  if (row_.filled > 0) std::swap(row_, row_before_);
  row_.is_hidden = is_hidden;
  row_.has_details = false;
  row_.filled = row_.bytes = 0;
  row_.cells.clear();
  row_.text.clear();
  move_row(line);
}

void Grid::move_row(std::size_t line) {
  row_.line = static_cast<std::uint32_t>(std::min<std::size_t>(line, INT32_MAX));
  is_in_order_ = line > row_before_.line && line <= kMostLines;
  if (line > kMostLines && row_.filled > 0) fail_damaged(0, {"lies beyond a sheet's edge"});
}

void Grid::put_with_care(const StoredCell& cell, std::size_t start) {
  using Kind = StoredCell::Kind;
  const bool is_text = cell.has_value && (cell.kind == Kind::string || cell.kind == Kind::untyped);
  const CellValue value = is_text ? CellValue{cell.kind == Kind::string ? CellType::text : CellType::unknown}
                                  : values_.convert(cell, row_.text, start);
  if (cell.has_formula || value.is_percentage || value.fault != nullptr || !cell.format->label().empty())
    row_.has_details = true;
  add(cell.column, {start, row_.text.size() - start, cell.format, value.type, value.is_percentage, cell.has_formula,
                    cell.is_total, value.fault});
}

void Grid::add_with_care(std::size_t column, const GridRow::Cell& cell) {
  if (row_.bytes > limits_->max_record_bytes) refuse_size(column);
  if (column >= kMostColumns || row_.line > kMostLines) fail_damaged(column, {"lies beyond a sheet's edge"});
  if (!is_in_order_) fail_damaged(column, {"is stored after row ", row_before_.line});
  if (column >= limits_->max_columns) {
    fail("LIMIT_COLUMNS", {.line = row_.line}, {"the row has more than ", limits_->max_columns, " cells"},
         {Remedy("maxColumns", "raises the limit")});
  }
  if (row_.has_value(column)) fail_damaged(column, {"has two values"});
  row_.cells.resize(std::max(row_.cells.size(), column + 1));
  row_.cells[column] = cell;
}

void Grid::repeat_cell(std::size_t column, std::size_t times) {
  if (!row_.has_value(column)) return;
  const GridRow::Cell cell = row_.cells[column];
  for (std::size_t distance = 1; distance <= times; ++distance) add(column + distance, cell);
}

void Grid::erase(std::size_t column) {
  if (!row_.has_value(column)) return;
  --row_.filled;
  row_.cells[column] = {};
}

void Grid::merge(const Range& range) {
  if (range.first_line == range.last_line && range.first_column == range.last_column) return;
  if (!merges_lease_.resize(2 * (merges_.size() + 1) * sizeof range))
    merges_lease_.refuse({}, {"the merged cells of the sheet ", excerpt(sheet_)});
  merges_.push_back(range);
  std::ranges::push_heap(merges_, std::greater(), &Range::first_line);
}

Range Grid::take_merge() {
  std::ranges::pop_heap(merges_, std::greater(), &Range::first_line);
  const Range range = merges_.back();
  merges_.pop_back();
  return range;
}

void Grid::hide_columns(std::size_t first, std::size_t count) {
  if (first >= kMostColumns) return;
  count = std::min(count, kMostColumns - first);
  hidden_columns_.resize(std::max(hidden_columns_.size(), first + count));
  std::fill_n(hidden_columns_.begin() + static_cast<std::ptrdiff_t>(first), count, true);
}

std::string Grid::place(std::size_t column) const { return concat({sheet_, "!", column_letters(column), row_.line}); }

void Grid::fail_damaged(std::size_t column, Pieces how) const {
  fail("XLSX_DAMAGED", {.line = row_.line}, {"the workbook is damaged: ", place(column), " ", concat(how)});
}

void Grid::refuse_size(std::size_t column) const {
  fail("LIMIT_RECORD_BYTES", {.line = row_.line},
       {"at ", place(column), " the row is longer than ", limits_->max_record_bytes, " bytes"},
       {Remedy("maxRecordBytes", "raises the limit")});
}

}  // namespace rowtree::sheet
