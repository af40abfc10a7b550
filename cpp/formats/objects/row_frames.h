// Row frames: tables as a stream of typed rows. Objects enter the core in this form (js/io/rows/frames.ts), and a
// workbook's sheets pass in it between two wasm modules.
//
//   frame   a `Frame` byte, a word for the number of bytes that follow, a word for the line, and the cells
//   cell    a `table::CellType` byte, a word for the number of bytes that follow, and the text as valid UTF-8
//
// A word has four bytes, the lowest first.
#pragma once

#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

#include "base/buffer.h"
#include "base/input.h"
#include "base/limits.h"
#include "pipeline/row.h"

namespace rowtree::objects {

enum class Frame : std::uint8_t {
  /// Begins a table. Its one cell is the name, and its lines are those of a sheet. One table alone needs none.
  table,
  /// Before the first row. Without them, the headings are to be found among the rows.
  headings,
  row,
  /// These two come before `headings`, spelt as in the job's options: the only columns that it uses, and those that
  /// objects may gain later.
  used_columns,
  awaited_columns,
  /// Headings for further cells of the rows that follow.
  late_headings,
  // These two are never written.
  need_input,
  end,
};

/// `types` has one for each cell, or none.
void write_frame(Buffer& out, Frame frame, std::uint64_t line, std::span<const PaddedView> cells,
                 std::span<const table::CellType> types = {});
inline void write_row_frame(Buffer& out, const table::Row& row) {
  write_frame(out, Frame::row, row.line, row.cells, row.types);
}
void write_table_frame(Buffer& out, std::string_view name);

class RowFrameReader {
 public:
  RowFrameReader(Input& input, const Limits& limits) : input_(&input), limits_(&limits) {}

  /// Fills `row` for any frame. Its views last until the next call, or until the input is fed.
  Frame next(table::Row& row);

 private:
  Input* input_;
  const Limits* limits_;
  std::vector<PaddedView> cells_;
  std::vector<table::CellType> types_;
};

}  // namespace rowtree::objects
