// A step that changes a row's cells, adds some or leaves the row out, before the cells are read by their types.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <vector>

#include "base/invalid_rows.h"
#include "pipeline/field.h"
#include "pipeline/row.h"

namespace rowtree::table {

enum class Verdict : std::uint8_t { kept, left_out, invalid };

/// A row of the right width, with a cell for each column of its type and then for each that a stage added.
struct EditedRow {
  std::size_t record_type = 0;
  std::vector<PaddedView> cells;
  std::vector<CellType> types;
  /// Its views are of those two.
  Row row;

  /// `text` must last until the stage's next call.
  void set(std::size_t column, PaddedView text, CellType type) {
    cells[column] = text;
    types[column] = type;
    row.most_bytes += text.size();
  }
};

class RowStage {
 public:
  RowStage() = default;
  RowStage(const RowStage&) = delete;
  RowStage& operator=(const RowStage&) = delete;
  virtual ~RowStage() = default;

  /// Whether it may read this text field as a number or a date, so that the sample must settle its spelling.
  [[nodiscard]] virtual bool reads(const Field& /*field*/) const { return false; }
  /// Once for each record type in turn, when its fields (hidden ones too) have their names, types and spellings. It
  /// may change them, and add some with `RecordType::add_column`. They are reordered afterwards, so keep copies.
  virtual void prepare(std::size_t record_type, RecordType& type) = 0;
  /// Fills `fault` for `Verdict::invalid`.
  virtual Verdict apply(EditedRow& row, Fault& fault) = 0;
  /// The same rows are about to come again.
  virtual void restart() {}
};

using RowStages = std::vector<std::unique_ptr<RowStage>>;

}  // namespace rowtree::table
