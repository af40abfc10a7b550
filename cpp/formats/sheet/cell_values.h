// Turns what a cell stores, and its format, into its text and type: canonical numbers, ISO 8601, and codes as shown.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string_view>

#include "base/buffer.h"
#include "formats/sheet/number_format.h"
#include "formats/sheet/serial.h"
#include "pipeline/row.h"

namespace rowtree::sheet {

/// What a parser knows of a cell beside its value.
struct StoredCell {
  enum class Kind : std::uint8_t {
    number,
    string,
    /// Text of a format without types, which may spell a number or a date.
    untyped,
    boolean,
    error,
    /// A date, a time or a duration in ISO 8601.
    iso_date,
  };

  Kind kind = Kind::number;
  /// It has a value, perhaps an empty one.
  bool has_value = false;
  bool has_formula = false;
  /// Its formula sums rows above it.
  bool is_total = false;
  const NumberFormat* format = nullptr;
  /// From 0.
  std::size_t column = 0;
};

struct CellValue {
  table::CellType type = table::CellType::unknown;
  bool is_percentage = false;
  /// If it is kept as text because it is not what it should be, this goes on from "which is".
  const char* fault = nullptr;
};

class CellValues {
 public:
  /// With `keeps_labels`, an amount is text with its format's currency or unit.
  CellValues(DateSystem date_system, bool keeps_labels) : date_system_(date_system), keeps_labels_(keeps_labels) {}

  /// For any cell but a string with a value. `text` holds the stored value from `start` on, and the cell's text takes
  /// its place.
  CellValue convert(const StoredCell& cell, Buffer& text, std::size_t start);

 private:
  CellValue append_number(std::string_view stored, const NumberFormat& format, Buffer& out);
  CellValue append_iso_date(std::string_view stored, const FormatSection& section, Buffer& out) const;

  DateSystem date_system_;
  bool keeps_labels_;
  Buffer stored_;
  Buffer digits_;
};

}  // namespace rowtree::sheet
