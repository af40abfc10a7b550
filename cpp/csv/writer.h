// Writes RFC 4180, and keeps spreadsheets from running a cell as a formula.
#pragma once

#include <cstdint>
#include <span>
#include <string_view>

#include "base/buffer.h"
#include "base/report.h"
#include "table/row_sink.h"

namespace rowtree::csv {

/// Whether a spreadsheet might run `text`. A plain number is never a formula.
bool looks_like_formula(std::string_view text);

struct WriterSettings {
  std::string_view delimiter;
  std::string_view line_ending;
  bool has_byte_order_mark = false;
  bool escapes_formulas = false;
};

class Writer final : public table::RowSink {
 public:
  /// A byte order mark is written at once.
  Writer(Buffer& out, const WriterSettings& settings, Counts& counts);

  /// Writes the headings, if the table has any.
  void begin(const table::Shape& shape) override;
  void write(const table::Record& record) override { write_row(record.values); }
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
