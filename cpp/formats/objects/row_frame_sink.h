// Writes a flat table as row frames: its headings, and each record with the types of its cells.
#pragma once

#include <cstdint>
#include <vector>

#include "formats/objects/row_frames.h"
#include "pipeline/row_sink.h"

namespace rowtree::objects {

/// For one of several tables, call `write_table_frame` first.
class RowFrameSink final : public table::RowSink {
 public:
  explicit RowFrameSink(Buffer& out) : out_(&out) {}

  void begin(const table::Shape& shape) override;
  void write(const table::Record& record) override;

 private:
  Buffer* out_;
  const table::Field* fields_ = nullptr;
  std::vector<table::CellType> types_;
};

}  // namespace rowtree::objects
