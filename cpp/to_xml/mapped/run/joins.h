// Puts the cells of a row's parent beside its own. So a table that has others under it is held, as far as its columns
// are used, while the others pass through.
#pragma once

#include <vector>

#include "base/budget.h"
#include "pipeline/row_stage.h"
#include "to_xml/mapped/run/row_cells.h"

namespace rowtree::mapped {

class Joins {
 public:
  Joins(const Mapping& mapping, const Columns& columns, RowCells& cells, Budget& budget);

  /// Completes the row that `cells` has just taken. It shares the fate of a parent that was left out or rejected.
  table::Verdict join(std::size_t table);
  /// After `Verdict::invalid`.
  [[nodiscard]] const Fault& fault() const { return fault_; }
  /// The cells of the tables above are this row's.
  [[nodiscard]] bool has_parent() const { return has_parent_; }
  /// In the first pass: keeps the row, if any table may refer to it.
  void hold(std::size_t table, table::Verdict verdict, std::uint64_t line);

 private:
  static constexpr std::uint32_t kNoRow = UINT32_MAX;

  /// It comes before a held row's cells.
  struct Head {
    std::uint32_t parent = kNoRow;
    table::Verdict verdict = table::Verdict::kept;
  };
  struct Index {
    const std::vector<std::size_t>* columns;
    RowIndex rows;
  };
  struct Table {
    /// A row goes by its offset here.
    Buffer rows;
    std::vector<Index> indexes;
    /// Which of its parent's indexes it uses.
    std::size_t index = 0;
    /// Whose cells are in place, and the parent of the row that was taken.
    std::uint32_t loaded = kNoRow;
    std::uint32_t parent = kNoRow;
  };

  void make_key(RowIndex& index, const std::vector<std::size_t>& columns) const;
  table::Verdict find_parent(std::size_t table);
  void load(std::size_t table, std::uint32_t row);
  [[nodiscard]] Head head_of(std::size_t table, std::uint32_t row) const;

  const Mapping* mapping_;
  const Columns* columns_;
  RowCells* cells_;
  Lease lease_;
  std::vector<Table> tables_;
  /// The main table's first row, whose cells a table without a parent needs for the root.
  std::uint32_t first_main_row_ = kNoRow;
  bool needs_first_main_row_ = false;
  Fault fault_;
  bool has_parent_ = true;
};

}  // namespace rowtree::mapped
