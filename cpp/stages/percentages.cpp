#include "stages/percentages.h"

#include <algorithm>

#include "base/decimal.h"

namespace rowtree::table {
namespace {

bool has_percentage(std::span<const FieldSettings> fields) {
  return std::ranges::any_of(fields, [](const FieldSettings& field) { return field.spelling.unit == "%"; });
}

}  // namespace

bool Percentages::is_needed(const Settings& settings) {
  const auto has_one = [](const RecordTypeSettings& type) { return type.fields && has_percentage(*type.fields); };
  return has_percentage(settings.overrides) || (settings.fields && has_percentage(*settings.fields)) ||
         (settings.hierarchy && std::ranges::any_of(settings.hierarchy->types, has_one));
}

void Percentages::prepare(std::size_t /*record_type*/, RecordType& type) {
  std::vector<Column>& columns = columns_.emplace_back();
  for (const Field& field : type.fields) {
    const bool is_new = std::ranges::find(columns, field.column, &Column::index) == columns.end();
    if (field.column < type.width && field.spelling.unit == "%" && is_new) columns.push_back({.index = field.column});
  }
}

Verdict Percentages::apply(EditedRow& row, Fault& /*fault*/) {
  for (Column& column : columns_[row.record_type]) {
    if (std::ranges::find(row.row.percentages, column.index) == row.row.percentages.end()) continue;
    Decimal number(row.cells[column.index]);
    number *= Decimal(100);
    number.drop_trailing_zeros();
    column.text.clear();
    number.append_to(column.text);
    row.set(column.index, column.text.view(), CellType::number);
  }
  return Verdict::kept;
}

}  // namespace rowtree::table
