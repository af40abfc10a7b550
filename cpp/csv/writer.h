// Writes RFC 4180, and keeps spreadsheets from running a cell as a formula.
#pragma once

#include <cstdint>
#include <span>
#include <string_view>

#include "base/buffer.h"
#include "base/report.h"
#include "base/value.h"

namespace rowtree::csv {

/// Whether a spreadsheet might run `text`. A plain number is never a formula.
bool looks_like_formula(std::string_view text);

class Writer {
 public:
  /// Reads `delimiter`, `lineEnding`, `bom` and `escapeFormulas`. A byte order mark is written at once.
  Writer(const Value& options, Buffer& out, Counts& counts);

  /// A row without cells writes nothing.
  void write_row(std::span<const PaddedView> cells);

 private:
  void write_special(PaddedView text, bool always_quote);

  Buffer* out_;
  Counts* counts_;
  Buffer delimiter_;
  Buffer line_ending_;
  std::uint8_t delimiter_lead_;
  bool escapes_formulas_;
};

}  // namespace rowtree::csv
