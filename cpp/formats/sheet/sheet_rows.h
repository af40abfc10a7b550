// One pass over one sheet: its stored rows as a table's, by the rules for merges, hidden cells, currencies and
// formulas.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "base/diagnostics.h"
#include "base/hints.h"
#include "formats/sheet/book.h"
#include "formats/sheet/grid.h"
#include "formats/sheet/merges.h"
#include "formats/sheet/settings.h"
#include "formats/sheet/survey.h"
#include "pipeline/row.h"

namespace rowtree::sheet {

/// What a survey settled for all passes.
struct Outline {
  Outline(const Survey& survey, const Range& its_range, Hidden hidden);

  /// The sheet's column for one of the table, which may lie beyond its width.
  [[nodiscard]] std::size_t column_at(std::size_t at) const {
    return at < columns.size() ? columns[at] : end + at - columns.size();
  }

  Range range;
  /// The sheet's columns that the table has, and the first after them.
  std::vector<std::uint32_t> columns;
  std::size_t end = 0;
  std::vector<bool> used_columns;
  /// A row with fewer values has a blank, which a merged cell may cover.
  std::size_t values_of_full_row = 0;
  bool has_only_zero_formulas = false;
};

class SheetRows {
 public:
  /// Rows up to `said_line` have been read before, and give no warning again. It is moved on.
  SheetRows(Book& book, std::size_t sheet, const Outline& outline, const Settings& settings, Diagnostics diagnostics,
            std::uint64_t& said_line);

  /// Gives `row`, `need_input` or `end`. Rows without a value are passed over, and so are those that are left out.
  Status next();
  [[nodiscard]] const table::Row& row() const { return row_; }
  /// How many rows have been left out so far for being hidden.
  [[nodiscard]] std::size_t rows_skipped() const { return rows_skipped_; }

 private:
  /// False if nothing of the grid's row is for the table.
  bool arrange();
  void read_details(const GridRow& stored);
  void check_label(std::size_t column, const std::string& label);
  ROWTREE_COLD void detect_labels() const;
  void find_hidden_values();
  void cut_out();
  void end_sheet();
  ROWTREE_COLD void note_fault(std::size_t column, const GridRow::Cell& cell) const;
  ROWTREE_COLD void warn_of_hidden(bool& has_warned, Pieces what);
  ROWTREE_COLD void warn_of_calculation();

  const Outline* outline_;
  const Settings* settings_;
  Diagnostics loud_;
  /// For the current row: `loud_`, or one that repeats.
  Diagnostics diagnostics_;
  std::uint64_t* said_line_;
  Grid grid_;
  std::unique_ptr<Parser> parser_;
  /// Ascending.
  std::vector<std::uint32_t> totals_lines_;
  Merges merges_;

  bool is_row_read_ = false;
  bool knows_merges_ = false;
  bool was_row_given_ = false;
  std::size_t rows_skipped_ = 0;
  OpenRow open_;
  table::Row row_;

  struct Label {
    const std::string* first = nullptr;
    bool is_mixed = false;
  };
  /// For each column, the currency or unit of its formats.
  std::vector<Label> labels_;
  bool has_new_label_ = false;
  /// The first formula, while none has had a result.
  std::string zero_formula_;
  bool is_calculation_settled_;
  bool has_warned_of_rows_ = false;
  bool has_warned_of_columns_ = false;
  bool has_noted_amount_ = false;
};

}  // namespace rowtree::sheet
