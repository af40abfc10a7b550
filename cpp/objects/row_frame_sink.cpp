// Speed: warm
#include "objects/row_frame_sink.h"

#include "table/heading_cells.h"

namespace rowtree::objects {
namespace {

using table::CellType;

/// A field without a type passes on what its source knows of the cell.
CellType type_of(const table::Field& field, const table::Row* row) {
  if (field.type == table::Type::boolean) return CellType::boolean;
  if (field.type != table::Type::text) return table::is_number(field.type) ? CellType::number : CellType::moment;
  return row == nullptr ? CellType::unknown : row->type_at(field.column);
}

}  // namespace

void RowFrameSink::begin(const table::Shape& shape) {
  const table::RecordType& type = shape.types.front();
  fields_ = type.fields.data();
  types_.resize(type.imported);
  write_frame(*out_, Frame::headings, 0, table::HeadingCells(type).cells());
}

void RowFrameSink::write(const table::Record& record) {
  for (std::size_t i = 0; i < record.filled; ++i) types_[i] = type_of(fields_[i], record.row);
  write_frame(*out_, Frame::row, record.row == nullptr ? 0 : record.row->line, record.values, types_);
}

}  // namespace rowtree::objects
