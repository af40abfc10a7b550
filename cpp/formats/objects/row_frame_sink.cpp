// Speed: warm
#include "formats/objects/row_frame_sink.h"

#include "pipeline/sink_cells.h"

namespace rowtree::objects {

void RowFrameSink::begin(const table::Shape& shape) {
  const table::RecordType& type = shape.types.front();
  fields_ = type.fields.data();
  types_.resize(type.imported);
  write_frame(*out_, Frame::headings, 0, table::HeadingCells(type).cells());
}

void RowFrameSink::write(const table::Record& record) {
  for (std::size_t i = 0; i < record.filled; ++i) types_[i] = table::cell_type(fields_[i], record.row);
  write_frame(*out_, Frame::row, record.row == nullptr ? 0 : record.row->line, record.values, types_);
}

}  // namespace rowtree::objects
