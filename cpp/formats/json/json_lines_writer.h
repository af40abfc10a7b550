// Records as JSON Lines: one line for each top record, with its descendants.
#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include "base/backlog.h"
#include "formats/objects/tree_size.h"
#include "pipeline/row_sink.h"

namespace rowtree::objects {

class JsonLinesWriter final : public table::RowSink {
 public:
  JsonLinesWriter(Buffer& out, const Limits& limits) : out_(&out), backlog_(out), tree_size_(limits) {}

  void begin(const table::Shape& shape) override;
  void write(const table::Record& record) override;
  bool catch_up() override { return backlog_.catch_up(); }
  void finish() override { close_to(0); }

 private:
  struct Form {
    /// `"name":` for each field and then each child type, with a comma before all but the first.
    std::vector<Buffer> keys;
    std::size_t child_key_bytes = 0;
    /// The type's records under the open parent. Types may interleave, so each gathers its own.
    Buffer list;
  };

  void write_long(PaddedView value);
  void close_to(std::size_t depth);

  std::span<const table::RecordType> types_;
  Buffer* out_;
  Backlog backlog_;
  TreeSize tree_size_;
  std::vector<Form> forms_;
  /// The type of the innermost open record.
  std::size_t open_ = table::kNone;
};

}  // namespace rowtree::objects
