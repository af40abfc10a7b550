// The stage for `nullValues` and `fillDown`: it makes cells blank, and then fills blanks from above.
#pragma once

#include <cstddef>
#include <vector>

#include "pipeline/row_stage.h"

namespace rowtree::table {

class BlankCells final : public RowStage {
 public:
  void prepare(std::size_t record_type, RecordType& type) override;
  Verdict apply(EditedRow& row, Fault& fault) override;
  void restart() override;

 private:
  struct Column {
    std::size_t index = 0;
    NullValues null_values;
    bool fills_down = false;
    Buffer above;
    CellType type_above = CellType::unknown;
  };

  /// For each record type, the columns that it may change.
  std::vector<std::vector<Column>> columns_;
};

}  // namespace rowtree::table
