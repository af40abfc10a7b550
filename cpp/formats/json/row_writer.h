// A table as JSON: an object for each top record, with its descendants, in an array or as JSON Lines.
#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <utility>
#include <vector>

#include "base/backlog.h"
#include "formats/json/numbers.h"
#include "formats/json/style.h"
#include "formats/objects/tree_size.h"
#include "pipeline/row_sink.h"

namespace rowtree::json {

class RowWriter final : public table::RowSink {
 public:
  /// With `keeps_cell_types`, a field without a type gives a number or a boolean where its source says that the cell
  /// is one, and `null` where such a cell is empty. Otherwise the output mirrors the table's objects.
  RowWriter(Buffer& out, const Limits& limits, Style style = {.is_lines = true}, bool keeps_cell_types = false)
      : out_(&out), style_(std::move(style)), backlog_(out), tree_size_(limits), keeps_cell_types_(keeps_cell_types) {}

  /// It writes nothing, and may be called again for another file's shape.
  void begin(const table::Shape& shape) override;
  void write(const table::Record& record) override;
  bool catch_up() override { return backlog_.catch_up(); }
  void finish() override;
  void end_file() override { close_to(0); }
  void begin_file() override { had_records_ = has_records_; }
  void undo_file() override;
  /// The output is for `JSON.parse`.
  void check_numbers(LongNumbers long_numbers) { long_numbers_ = long_numbers; }

 private:
  struct Form {
    /// `"name":` for each field and then each child type, with what comes before it.
    std::vector<Buffer> keys;
    std::size_t child_key_bytes = 0;
    /// What opens and what closes one of its objects.
    Buffer opening;
    Buffer closing;
    /// The type's records under the open parent. Types may interleave, so each gathers its own.
    Buffer list;
  };

  void append_value(Buffer& out, const table::Field& field, const table::Record& record, PaddedView value) const;
  void write_long(PaddedView value);
  void begin_top_record();
  void close_to(std::size_t depth);

  std::span<const table::RecordType> types_;
  Buffer* out_;
  Style style_;
  Backlog backlog_;
  objects::TreeSize tree_size_;
  std::vector<Form> forms_;
  std::optional<LongNumbers> long_numbers_;
  /// The type of the innermost open record.
  std::size_t open_ = table::kNone;
  bool keeps_cell_types_;
  bool has_records_ = false;
  /// Before the current file.
  bool had_records_ = false;
};

}  // namespace rowtree::json
