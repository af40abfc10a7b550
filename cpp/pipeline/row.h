// A row of cells, as any source gives it: a CSV file, a sheet, objects, XML records.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <span>
#include <string_view>

#include "base/buffer.h"
#include "base/error.h"

namespace rowtree::table {

/// It may lead any row of files that were joined.
inline constexpr std::string_view kByteOrderMark = "\uFEFF";

/// What a source knows of one cell beside its text.
enum class CellType : std::uint8_t {
  /// Nothing: the text may spell a number or a date, in its column's own way.
  unknown,
  /// Never detected as anything else. A declared type still reads it as it would an unknown one.
  text,
  // These three are canonical, whatever their column's spelling: `true`, `-1234.5`, `2026-03-01T14:05:00Z`.
  boolean,
  number,
  /// A date, a time of day, or both.
  moment,
  /// It has no value, and its text says why: "the formula has no stored result". A row that uses it is invalid.
  unreadable,
};

/// What a sheet knows of whether a row sums others.
enum class TotalSign : std::uint8_t {
  none,
  /// A cell has a `SUM` or `SUBTOTAL` formula over rows above it in its own column.
  formula,
  /// It is the totals row of an Excel table.
  declared,
};

/// Its views last until the source's next call, or until its input is fed.
struct Row {
  /// Never none.
  std::span<const PaddedView> cells;
  /// One for each cell, or none when all are unknown.
  std::span<const CellType> types;
  /// As it stands in the file, without its line ending. Empty when the source is not text.
  PaddedView text;
  /// At least the size of all cells together.
  std::size_t most_bytes = 0;
  /// From 1, as its user would count: a file's line, a sheet's row, an object's place.
  std::uint64_t line = 0;
  std::int64_t byte_offset = -1;
  /// From 1, the first cell that the source could not cut out, which makes the row invalid. 0 if there is none.
  std::size_t malformed_cell = 0;
  TotalSign total_sign = TotalSign::none;
  /// The columns, from 0 and ascending, that a cell merged from their left covers. They are empty, or past `cells`.
  std::span<const std::uint32_t> merged_across;
  /// The columns, from 0, whose number a sheet shows as a percentage: `0.07` there stands for 7%.
  std::span<const std::uint32_t> percentages;

  [[nodiscard]] bool is_empty() const { return std::ranges::all_of(cells, &PaddedView::empty); }
  [[nodiscard]] CellType type_at(std::size_t column) const {
    return column < types.size() ? types[column] : CellType::unknown;
  }
  [[nodiscard]] Position position() const { return {.line = line, .column = 0, .byte_offset = byte_offset}; }
};

}  // namespace rowtree::table
