// Row frames: a table as a stream of typed rows. Objects enter the core in this form (js/io/rows/frames.ts).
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
