// The stage for `unit: "%"`: a number that a sheet shows as 7% is 7 in such a field, as the text `7%` is.
#pragma once

#include <cstddef>
#include <vector>

#include "pipeline/row_stage.h"
#include "pipeline/settings.h"

namespace rowtree::table {

class Percentages final : public RowStage {
 public:
  static bool is_needed(const Settings& settings);

  void prepare(std::size_t record_type, RecordType& type) override;
  Verdict apply(EditedRow& row, Fault& fault) override;

 private:
  struct Column {
    std::size_t index = 0;
    Buffer text;
  };

  /// For each record type.
  std::vector<std::vector<Column>> columns_;
};

}  // namespace rowtree::table
