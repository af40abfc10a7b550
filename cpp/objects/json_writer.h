// Records as JSON Lines: one line for each top record, with its descendants.
#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include "base/buffer.h"
#include "table/reader.h"

namespace rowtree::records {

class JsonWriter {
 public:
  JsonWriter(std::span<const table::RecordType> types, Buffer& out);

  /// Gives the bytes that the record takes without its descendants.
  std::size_t add(const table::Record& record);
  void finish() { close_to(0); }

 private:
  struct Form {
    /// `"name":` for each field and then each child type, with a comma before all but the first.
    std::vector<Buffer> keys;
    std::size_t child_key_bytes = 0;
    /// The type's records under the open parent. Types may interleave, so each gathers its own.
    Buffer list;
  };

  void close_to(std::size_t depth);

  std::span<const table::RecordType> types_;
  Buffer* out_;
  std::vector<Form> forms_;
  /// The type of the innermost open record.
  std::size_t open_ = table::kNone;
};

}  // namespace rowtree::records
