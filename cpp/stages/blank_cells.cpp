// Speed: warm
#include "stages/blank_cells.h"

#include "base/text.h"

namespace rowtree::table {

void BlankCells::prepare(std::size_t /*record_type*/, RecordType& type) {
  std::vector<Column>& columns = columns_.emplace_back();
  for (const Field& field : type.fields) {
    if (field.column >= type.width || (field.null_values.empty() && !field.fills_down)) continue;
    columns.push_back({.index = field.column, .null_values = field.null_values, .fills_down = field.fills_down});
  }
}

Verdict BlankCells::apply(EditedRow& row, Fault& /*fault*/) {
  if (row.row.is_empty()) return Verdict::kept;
  for (Column& column : columns_[row.record_type]) {
    const PaddedView cell = row.cells[column.index];
    const std::string_view text = trimmed(cell);
    if (!text.empty() && !is_among(column.null_values, text)) {
      if (!column.fills_down) continue;
      column.above.clear();
      column.above.append(cell);
      column.type_above = row.types[column.index];
    } else if (!text.empty() || column.fills_down) {
      row.set(column.index, column.above.view(), column.type_above);
    }
  }
  return Verdict::kept;
}

void BlankCells::restart() {
  for (std::vector<Column>& columns : columns_) {
    for (Column& column : columns) column.above.clear();
  }
}

}  // namespace rowtree::table
