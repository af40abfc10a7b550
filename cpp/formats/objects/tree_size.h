// A top record leaves as one value with all its descendants, so its size has a limit.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>

#include "base/error.h"
#include "base/limits.h"
#include "pipeline/row_sink.h"

namespace rowtree::objects {

class TreeSize {
 public:
  explicit TreeSize(const Limits& limits) : limits_(&limits) {}

  /// `bytes` is what the record takes without its descendants.
  void add(const table::RecordType& type, const table::Record& record, std::size_t bytes) {
    if (type.depth == 0) {
      top_ = record.row->position();
      bytes_ = 0;
    }
    bytes_ += bytes;
    if (type.depth == 0 || bytes_ <= std::min(limits_->max_record_bytes, limits_->max_buffered_bytes)) return;
    const bool is_buffer = bytes_ > limits_->max_buffered_bytes;
    fail(is_buffer ? "LIMIT_BUFFERED_BYTES" : "LIMIT_RECORD_BYTES", top_,
         {"with its descendants up to line ", record.row->line, ", this record passes ",
          is_buffer ? limits_->max_buffered_bytes : limits_->max_record_bytes, " bytes"},
         {Remedy(is_buffer ? "maxBufferedBytes" : "maxRecordBytes", "raises the limit")});
  }

 private:
  const Limits* limits_;
  Position top_;
  std::uint64_t bytes_ = 0;
};

}  // namespace rowtree::objects
