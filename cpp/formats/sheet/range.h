// Rectangles of cells, and the two notations that name them.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace rowtree::sheet {

/// Column XFD is the last.
inline constexpr std::uint32_t kMostColumns = 16'384;
/// Excel's sheets end at row 1,048,576, and LibreOffice's largest here.
inline constexpr std::uint32_t kMostLines = 1U << 24U;

/// Lines count from 1 and columns from 0. Both ends belong to it.
struct Range {
  std::uint32_t first_line = 1;
  std::uint32_t last_line = kMostLines;
  std::uint32_t first_column = 0;
  std::uint32_t last_column = kMostColumns - 1;

  /// So many cells from one on, as far as a sheet goes.
  static Range from(std::size_t line, std::size_t column, std::size_t lines, std::size_t columns);
};

/// `B3:F40`, `$B$3`, or one that is open at some sides: `B3:F`, `B:F`, `3:40`. Nothing for any other text.
std::optional<Range> read_range(std::string_view text);
/// `R3C2:R40C6`, or `R[-2]C:R[-1]C` in the cell at `line` and `column`.
std::optional<Range> read_r1c1_range(std::string_view text, std::size_t line, std::size_t column);

/// Takes `Sheet!` or `'My sheet'!` from the front of a reference, and gives the name. Nothing if it has none.
std::optional<std::string> take_sheet_name(std::string_view& reference, char mark = '!');

/// A formula that begins with `of:` is OpenDocument's, whatever notation its file should have.
enum class Notation : std::uint8_t { a1, r1c1 };

/// Whether the formula of that cell is a `SUM` or `SUBTOTAL` of nothing but cells above it in its column.
bool sums_rows_above(std::string_view formula, Notation notation, std::size_t line, std::size_t column);

}  // namespace rowtree::sheet
