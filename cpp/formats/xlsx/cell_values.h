// Turns what a cell stores into its text and type: canonical numbers, ISO 8601, and the shared string that it names.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "base/buffer.h"
#include "base/diagnostics.h"
#include "formats/xlsx/number_format.h"
#include "formats/xlsx/serial.h"
#include "formats/xlsx/shared_strings.h"
#include "pipeline/row.h"

namespace rowtree::xlsx {

/// What all sheets of a workbook share.
struct Book {
  const SharedStrings* strings = nullptr;
  /// By a cell's style.
  std::vector<NumberFormat> formats;
  DateSystem date_system = DateSystem::from_1900;
  bool awaits_calculation = false;
  /// Errors, such as #N/A, that the user reads as blank, and so need no warning.
  std::vector<std::string> null_values;
};

/// A `<c>` element, without its value.
struct StoredCell {
  /// Its `t` (ECMA-376 part 1, 18.18.11).
  enum class Kind : std::uint8_t { number, shared_string, string, boolean, error, iso_date };

  Kind kind = Kind::number;
  bool has_formula = false;
  /// It has a `<v>` or an `<is>`, perhaps an empty one.
  bool has_value = false;
  std::size_t style = 0;
  /// From 0.
  std::size_t column = 0;
  std::uint64_t line = 0;
};

class CellValues {
 public:
  CellValues(const Book& book, std::string_view sheet, Diagnostics diagnostics)
      : book_(&book), sheet_(sheet), diagnostics_(diagnostics) {}

  /// `text` holds the stored value from `start` on, and the cell's text takes its place.
  table::CellType convert(const StoredCell& cell, Buffer& text, std::size_t start);

  /// `Members!C14`.
  [[nodiscard]] std::string place(const StoredCell& cell) const;
  [[noreturn, gnu::cold]] void fail_damaged(const StoredCell& cell, Pieces how) const;

 private:
  table::CellType append_other(const StoredCell& cell, std::string_view stored, NumberFormat format, Buffer& out);
  table::CellType append_number(const StoredCell& cell, std::string_view stored, NumberFormat format, Buffer& out);
  table::CellType append_iso_date(const StoredCell& cell, std::string_view stored, NumberFormat format, Buffer& out);
  bool append_moment(const StoredCell& cell, Serial serial, DateSystem system, NumberFormat::Shows shows, Buffer& out);
  table::CellType append_error(const StoredCell& cell, std::string_view stored, std::string_view kind, Buffer& out);

  const Book* book_;
  std::string_view sheet_;
  Diagnostics diagnostics_;
  Buffer stored_;
  /// These two are said once for a sheet.
  bool has_warned_of_hidden_part_ = false;
  bool has_warned_of_calculation_ = false;
};

}  // namespace rowtree::xlsx
