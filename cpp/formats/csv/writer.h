// Writes RFC 4180, and keeps spreadsheets from running a cell as a formula.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string_view>

#include "base/buffer.h"
#include "base/report.h"
#include "formats/csv/speller.h"
#include "pipeline/row_sink.h"

namespace rowtree::csv {

struct WriterSettings {
  std::string_view delimiter;
  std::string_view line_ending;
  bool has_byte_order_mark = false;
  bool escapes_formulas = false;
  /// By default if the table has headings of its own.
  std::optional<bool> writes_headings;
  /// Of typed values.
  table::Spelling spelling;
};

class Writer final : public table::RowSink {
 public:
  /// A byte order mark is written at once.
  Writer(Buffer& out, const WriterSettings& settings, Counts& counts);

  void begin(const table::Shape& shape) override;
  void write(const table::Record& record) override {
    write_row(speller_.changes_values() ? speller_.spell(record, fields_) : record.values);
  }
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
  std::optional<bool> writes_headings_;
  const table::Field* fields_ = nullptr;
  Speller speller_;
};

}  // namespace rowtree::csv
