// The scanner's fast lane: cuts a few kilobytes into lines and cells at once, 64 bytes at a time.
//
// It serves files with a one-byte delimiter and quote, and tells quoted bytes from the others by the parity of the
// quotes before them. That holds only while quotes are regular: opening a cell, closing it, or doubled inside it.
// The batch ends before the first line that has any other quote, which the scanner's state machine then takes.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "base/buffer.h"
#include "base/simd.h"
#include "formats/csv/dialect.h"

namespace rowtree::csv {

class RowBatch {
 public:
  struct Line {
    /// The first byte of its line ending. The CR and the LF of a CRLF each end a line.
    const char* end;
    /// The index past its last cell.
    std::uint32_t cells_end;
    /// In quoted cells.
    std::uint32_t inner_breaks;
    /// A quoted cell holds a doubled quote, which is still doubled.
    bool has_doubled_quotes;
  };

  static bool can_read(const Dialect& dialect);
  explicit RowBatch(const Dialect& dialect);

  /// The first lines of `text`, which begins a line: none if that one is irregular or does not end in time.
  std::span<const Line> cut(PaddedView text);
  /// Without their outer quotes.
  [[nodiscard]] PaddedView* cells() { return cells_.data(); }

 private:
  /// One bit for each byte of a block.
  using Bits = std::uint64_t;

  /// A block in which something happens.
  struct Block {
    const char* start;
    Bits cell_ends;
    Bits line_ends;
    /// The bytes after a quote that closes a cell or is the first of two.
    Bits past_closing;
    Bits inner_breaks;
  };

  std::span<const Block> find_structure(PaddedView text);
  std::span<const Line> list_cells(const char* text, std::span<const Block> blocks);

  simd::Bytes delimiter_;
  simd::Bytes quote_;
  /// No bits if quoting is off.
  Bits quote_mask_;
  std::vector<Block> blocks_;
  std::vector<PaddedView> cells_;
  std::vector<Line> lines_;
};

}  // namespace rowtree::csv
