// Gives the rows that a merged cell covers its value, and says which columns it covers.
#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <optional>
#include <vector>

#include "base/buffer.h"
#include "formats/sheet/grid.h"
#include "pipeline/row.h"

namespace rowtree::sheet {

/// A row on its way from the grid to the table, by the sheet's columns.
struct OpenRow {
  std::vector<PaddedView> cells;
  std::vector<table::CellType> types;
  std::vector<std::uint32_t> merged_across;
  std::vector<std::uint32_t> percentages;
  std::size_t bytes = 0;
};

class Merges {
 public:
  /// Whether `apply` has anything to do.
  [[nodiscard]] bool bear_on(const Grid& grid) const { return !open_.empty() || grid.has_merge_by(grid.row().line); }
  /// For each row with a value in turn. `is_given` says whether it will reach the table. Gives the column, if any,
  /// that stays blank because its merged cell is an amount.
  std::optional<std::size_t> apply(Grid& grid, OpenRow& row, bool is_given, bool was_row_before_given);

 private:
  struct Merge {
    Range range;
    Buffer text;
    table::CellType type = table::CellType::unknown;
    bool is_percentage = false;
    bool is_amount = false;
    /// A row of the table has had its value.
    bool is_given = false;

    void take_value(const GridRow& row, bool is_row_given);
  };

  /// By their first columns.
  std::map<std::uint32_t, Merge> open_;
};

}  // namespace rowtree::sheet
