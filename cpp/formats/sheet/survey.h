// A look at a sheet's first rows, before any is given: whether they are a table, and how wide it is.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <vector>

#include "formats/sheet/book.h"
#include "formats/sheet/grid.h"
#include "formats/sheet/range.h"
#include "pipeline/status.h"

namespace rowtree::sheet {

enum class Content : std::uint8_t {
  nothing,
  /// As a cover has: a title, notes, or values behind labels.
  loose_values,
  table,
};

class Survey {
 public:
  /// Of so many rows with values in `range`.
  Survey(Book& book, std::size_t sheet, const Range& range, std::size_t most_rows);

  /// Gives `need_input` or `end`.
  Status run();
  /// After `run`, for a reader that must know every hidden column before its first row.
  Status look_ahead() { return parser_->look_ahead(); }

  [[nodiscard]] Content content() const { return content_; }
  /// For each column, up to the last in the range that has a value, whether it has one.
  [[nodiscard]] const std::vector<bool>& used_columns() const { return used_columns_; }
  [[nodiscard]] const Grid& grid() const { return grid_; }
  /// It met formulas, and each has the result 0.
  [[nodiscard]] bool has_only_zero_formulas() const { return has_formula_ && !has_result_; }

 private:
  void take(const GridRow& row);
  void judge(const GridRow& row);

  Grid grid_;
  std::unique_ptr<Parser> parser_;
  Range range_;
  std::size_t rows_left_;
  Content content_ = Content::nothing;
  std::vector<bool> used_columns_;
  bool has_formula_ = false;
  bool has_result_ = false;
  /// Of the row before: its line, whether it had several values, and how many lone ones led up to it without a gap.
  std::uint32_t last_line_ = 0;
  bool was_wide_ = false;
  std::size_t list_length_ = 0;
};

/// A formula that no spreadsheet has calculated has 0 or nothing for its result.
inline bool has_result(const GridRow& row, const GridRow::Cell& cell) {
  return cell.type != table::CellType::unreadable &&
         row.text_of(cell).find_first_not_of("0:") != std::string_view::npos && cell.fault == nullptr;
}

}  // namespace rowtree::sheet
