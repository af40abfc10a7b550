// Turns a row's cells into the values of its record type's fields.
#pragma once

#include <cstddef>
#include <optional>
#include <vector>

#include "base/buffer.h"
#include "base/hints.h"
#include "base/invalid_rows.h"
#include "pipeline/field.h"
#include "pipeline/row_sink.h"
#include "pipeline/row_source.h"
#include "pipeline/row_stage.h"
#include "pipeline/settings.h"

namespace rowtree::table {

/// As it stands in the file or, if its source is not text, as CSV in `spare`.
PaddedView text_of(const Row& row, Buffer& spare);

class Values {
 public:
  Values(const Shape& shape, std::size_t type, const Settings& settings, const RowSource& source,
         const RowStages& stages);

  /// Fills `record`, or else only its row; and `fault` for an invalid one.
  Verdict read(const Row& row, Record& record, Fault& fault) {
    record.row = &row;
    const bool is_whole = row.cells.size() == type_->imported && row.cells.size() == type_->width;
    if (!(is_verbatim_ && (is_whole || has_no_fields_) && row.types.empty())) return read_with_care(row, record, fault);
    record.values = row.cells;
    record.filled = row.cells.size();
    record.most_bytes = row.most_bytes;
    return Verdict::kept;
  }

 private:
  Verdict read_with_care(const Row& row, Record& record, Fault& fault);
  bool check_width(const Row& row, Fault& fault) const;
  Verdict edit(const Row& row, Fault& fault);
  bool convert(const Row& row, Record& record);
  /// Appends the field's canonical value, if it has one.
  bool append_typed(const Field& field, const Row& row);
  PaddedView own_value(const Field& field, const Row& row);
  /// Finds every bad cell of a row that has one.
  ROWTREE_COLD void describe_cells(const Row& row, Fault& fault);
  [[nodiscard]] std::optional<Fault> describe_cell(const Field& field, const Row& row);

  const RecordType* type_;
  const Settings* settings_;
  const RowSource* source_;
  const RowStages* stages_;
  bool has_no_fields_;
  /// The fields are the columns, in their order.
  bool is_in_order_ = true;
  /// And all of them are text that no stage changes.
  bool is_verbatim_;
  EditedRow edited_;
  std::vector<std::size_t> required_columns_;
  Buffer input_file_;
  Buffer row_text_;
  Buffer typed_text_;
  std::vector<PaddedView> converted_;
  /// `converted_` is empty from here on, so that a short row costs only its own cells.
  std::size_t converted_end_ = 0;
};

}  // namespace rowtree::table
