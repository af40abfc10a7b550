// One worksheet, written as its rows come. Strings lie in their cells, because sharing them would mean holding them.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "base/buffer.h"
#include "base/diagnostics.h"
#include "base/hints.h"
#include "base/simd.h"
#include "formats/xlsx/cell_styles.h"
#include "formats/xml/writer.h"
#include "pipeline/row.h"

namespace rowtree::xlsx {

class SheetWriter {
 public:
  /// `headings` must outlive it.
  SheetWriter(Buffer& out, std::string name, std::span<const PaddedView> headings, CellStyles& styles,
              Diagnostics diagnostics);

  /// The next row belongs in another sheet.
  [[nodiscard]] bool is_full() const;
  void write(const table::Row& row);
  void finish();

  /// Where it stands, so that it can go back there once all that it has written since is dropped.
  struct Mark {
    std::uint32_t line = 0;
    std::uint64_t bytes = 0;
    /// If they still wait.
    std::optional<std::string> first_rows;
  };
  [[nodiscard]] Mark mark() const;
  void go_back_to(const Mark& mark);

 private:
  /// A few bytes that are copied as one vector.
  struct Snippet {
    std::array<char, simd::kWidth> text{};
    std::size_t size = 0;

    void assign(std::string_view from);
    void copy_to(char*& to) const;
  };

  struct Column {
    /// `<c r="AB`
    Snippet start;
    /// In characters, among the first rows.
    std::size_t widest = 0;
    /// None of those has a typed value in it, so its empty cells are formatted as text too.
    bool is_text = true;
    bool has_warned = false;
  };

  void write_cells(const table::Row& row, bool is_heading);
  /// Room for a cell with that many more bytes, after its start tag's attributes.
  char* open_cell(std::size_t column, Style style, std::size_t more_bytes);
  void write_text(std::size_t column, PaddedView text, Style style);
  void write_value(std::size_t column, PaddedView stored, Style style);
  /// These two return false, having written nothing, if a cell cannot hold the value as such.
  bool write_number(std::size_t column, PaddedView number);
  bool write_moment(std::size_t column, PaddedView text);
  [[nodiscard]] std::string place(std::size_t column) const;
  ROWTREE_COLD void check_length(std::size_t column, PaddedView text) const;
  ROWTREE_COLD void warn_of_text(std::size_t column, PaddedView text);
  void measure(const table::Row& row);
  void write_head();

  Buffer* part_;
  /// The widths of the columns come before the rows, so the first rows wait here.
  Buffer first_rows_;
  Buffer* out_ = &first_rows_;
  std::string name_;
  std::span<const PaddedView> headings_;
  CellStyles* styles_;
  Diagnostics diagnostics_;
  xml::Writer xml_;
  std::vector<Column> columns_;
  /// `14"`
  Snippet line_text_;
  std::uint32_t line_ = 0;
  /// Of the row in its source.
  std::uint64_t source_line_ = 0;
  std::uint64_t bytes_ = 0;
  Buffer scratch_;
};

}  // namespace rowtree::xlsx
