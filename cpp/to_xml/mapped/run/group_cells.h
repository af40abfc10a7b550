// People write an order's customer on its first row only. So a blank in a column that only a group writes stands for
// what the group's first row has there.
#pragma once

#include <vector>

#include "base/budget.h"
#include "to_xml/mapped/compile/compiled_mapping.h"
#include "to_xml/mapped/run/row_cells.h"

namespace rowtree::mapped {

class GroupCells {
 public:
  GroupCells(const CompiledMapping& mapping, Budget& budget);

  /// Fills such blanks in the current row of `table`, or keeps its cells if it is the first of a group.
  void fill(std::size_t table, RowCells& cells, std::uint64_t line);

 private:
  /// One scope.
  struct Level {
    std::size_t table = 0;
    /// A place in `levels_`, or `kNone` for the documents.
    std::size_t parent = kNone;
    std::vector<std::size_t> keys;
    /// The cells that nothing but this scope reads.
    std::vector<std::size_t> own;
    /// Of the current row: its key as written, and its group's number, or `NameTable::kNone` for a blank key.
    Buffer key;
    NameTable::Id group = NameTable::kNone;
  };

  void find_group(std::size_t place, const RowCells& cells, std::uint64_t line);

  /// Parents first. Those after the last that has cells of its own are left out.
  std::vector<Level> levels_;
  NameTable groups_;
  /// By group: where the cells of its first row lie in `records_`.
  std::vector<std::size_t> starts_;
  Buffer records_;
  Buffer key_;
  std::size_t bytes_ = 0;
  Lease lease_;
};

}  // namespace rowtree::mapped
