// A worksheet's rows, as they stream by. `dimension` is never trusted, and rows and cells need not say where they are.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

#include "base/buffer.h"
#include "base/limits.h"
#include "formats/xlsx/cell_values.h"
#include "formats/xml/reader.h"
#include "pipeline/row.h"
#include "pipeline/row_source.h"

namespace rowtree::xlsx {

/// Column XFD is the last.
inline constexpr std::size_t kMostColumns = 16'384;

class SheetReader {
 public:
  /// Every row is given at least `least_width` cells. All but `values` must outlive it.
  SheetReader(xml::Reader& xml, CellValues values, const Limits& limits, std::size_t least_width);

  /// Gives `row`, `need_input` or `end`. Rows without a value are passed over.
  Status next();
  [[nodiscard]] const table::Row& row() const { return row_; }

 private:
  /// The depth of each element that matters.
  enum Depth : std::uint8_t { kWorksheet = 1, kSheetData, kRow, kCell, kValue };

  struct Extent {
    std::size_t start = 0;
    std::size_t size = 0;
  };

  void start_element();
  void start_outer_element();
  void start_row();
  void start_cell();
  void read_reference(PaddedView reference);
  void take_text();
  void end_cell();
  void finish_row();
  [[noreturn, gnu::cold]] void refuse_size() const;

  xml::Reader* xml_;
  CellValues values_;
  const Limits* limits_;
  std::size_t least_width_;

  /// How many of the open elements are the expected ones, from `<worksheet>` to `<is>`.
  std::size_t depth_ = 0;
  StoredCell cell_;
  std::size_t next_column_ = 0;
  std::uint64_t last_line_ = 0;
  /// The row has not said which it is, but its first cell may.
  bool is_line_assumed_ = false;
  bool has_inline_string_ = false;
  /// In `text_`: where the cell begins, and where the `<v>` or `<t>` that is open does.
  std::size_t cell_start_ = 0;
  std::optional<std::size_t> run_start_;

  Buffer text_;
  /// By column, up to the last that has a value.
  std::vector<Extent> extents_;
  std::vector<table::CellType> types_;
  std::vector<PaddedView> cells_;
  table::Row row_;
};

}  // namespace rowtree::xlsx
