// What the parser of any sheet format fills: the cells of the row that it is at, and what it has learnt of the sheet.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "base/budget.h"
#include "base/buffer.h"
#include "base/hints.h"
#include "base/limits.h"
#include "base/name_table.h"
#include "formats/sheet/cell_values.h"
#include "formats/sheet/range.h"
#include "formats/sheet/stored_number.h"
#include "pipeline/row.h"

namespace rowtree::sheet {

/// A row as the sheet stores it.
struct GridRow {
  struct Cell {
    std::size_t start = 0;
    std::size_t size = 0;
    const NumberFormat* format = nullptr;
    table::CellType type = table::CellType::unknown;
    bool is_percentage = false;
    bool has_formula = false;
    bool is_total = false;
    /// As `CellValue::fault`.
    const char* fault = nullptr;
  };

  std::uint32_t line = 0;
  bool is_hidden = false;
  /// Some cell has more to it than its text and type: a label, a percentage, a formula or a fault.
  bool has_details = false;
  /// How many cells have a value, and the size of those together.
  std::size_t filled = 0;
  std::size_t bytes = 0;
  /// By column, up to the last that has a value.
  std::vector<Cell> cells;
  Buffer text;

  [[nodiscard]] bool has_value(std::size_t column) const { return column < cells.size() && cells[column].size > 0; }
  [[nodiscard]] PaddedView text_of(const Cell& cell) const { return text.view().slice(cell.start, cell.size); }
};

class Grid {
 public:
  Grid(std::string sheet, CellValues values, const Limits& limits, Budget& budget);

  // The parser's side.
  /// Rows come in ascending order.
  void begin_row(std::size_t line, bool is_hidden);
  /// For a row that only its first cell places.
  void move_row(std::size_t line);
  /// The row comes again, one line further down.
  void repeat_row() { move_row(row_.line + std::size_t{1}); }
  /// A cell's stored value is appended here, and then `put` takes it.
  Buffer& text() { return row_.text; }
  ROWTREE_INLINE void append(PaddedView text, std::size_t column) {
    if (row_.text.size() + text.size() > limits_->max_record_bytes) refuse_size(column);
    row_.text.commit(copy_short(row_.text.reserve(text.size()), text));
  }
  /// The cell's stored value lies in `text` from `start` on.
  ROWTREE_INLINE void put(const StoredCell& cell, std::size_t start) {
    const PaddedView stored = row_.text.view().slice(start, row_.text.size() - start);
    const bool is_text = cell.kind == StoredCell::Kind::string && cell.has_value;
    if (cell.has_formula || (!is_text && (cell.kind != StoredCell::Kind::number || !cell.format->is_plain() ||
                                          !StoredNumber::is_canonical(stored)))) {
      return put_with_care(cell, start);
    }
    add(cell.column, {start, stored.size(), cell.format, is_text ? table::CellType::text : table::CellType::number});
  }
  /// The cell in that column, if it has a value, is also in so many columns after it.
  void repeat_cell(std::size_t column, std::size_t times);
  /// Takes the value, if there is one, out of that column.
  void erase(std::size_t column);
  void merge(const Range& range);
  void hide_columns(std::size_t first, std::size_t count);
  [[noreturn]] ROWTREE_COLD void fail_damaged(std::size_t column, Pieces how) const;

  // The reader's side.
  [[nodiscard]] const GridRow& row() const { return row_; }
  /// The last row with a value before it.
  [[nodiscard]] const GridRow& row_before() const { return row_before_; }
  /// Empty if no column is hidden.
  [[nodiscard]] const std::vector<bool>& hidden_columns() const { return hidden_columns_; }
  [[nodiscard]] bool is_hidden(std::size_t column) const {
    return column < hidden_columns_.size() && hidden_columns_[column];
  }
  [[nodiscard]] bool has_merge_by(std::uint32_t line) const {
    return !merges_.empty() && merges_.front().first_line <= line;
  }
  /// The topmost of the merged ranges, which is then forgotten.
  Range take_merge();
  [[nodiscard]] const std::string& sheet() const { return sheet_; }
  /// `Members!C14`.
  [[nodiscard]] std::string place(std::size_t column) const;

 private:
  ROWTREE_INLINE void add(std::size_t column, const GridRow::Cell& cell) {
    if (cell.size == 0) return;
    ++row_.filled;
    row_.bytes += cell.size;
    if (column == row_.cells.size() && column < most_columns_ && row_.bytes <= limits_->max_record_bytes &&
        is_in_order_) [[likely]]
      row_.cells.push_back(cell);
    else
      add_with_care(column, cell);
  }
  void put_with_care(const StoredCell& cell, std::size_t start);
  void add_with_care(std::size_t column, const GridRow::Cell& cell);
  [[noreturn]] ROWTREE_COLD void refuse_size(std::size_t column) const;

  std::string sheet_;
  CellValues values_;
  const Limits* limits_;
  std::size_t most_columns_;
  GridRow row_;
  GridRow row_before_;
  /// The row lies below the one before, and on the sheet.
  bool is_in_order_ = true;
  std::vector<bool> hidden_columns_;
  /// A heap.
  std::vector<Range> merges_;
  Lease merges_lease_;
};

}  // namespace rowtree::sheet
