// One table of an XML job: its rows go to a sink, through the table stages if the options ask for any.
#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <vector>

#include "base/ports.h"
#include "from_xml/flatten/table_pass.h"
#include "table/reader.h"

namespace rowtree {

enum class TableFormat : std::uint8_t { csv, row_frames, json_lines, objects, placed_objects };

class XmlTable {
 public:
  struct Destination {
    Buffer* out;
    TableFormat format;
    /// Of one among several.
    std::string name;
  };

  /// Sets the entry of `used_overrides` for each of the options' `overrides` that names one of its columns.
  XmlTable(const Value& options, Ports& ports, flatten::TablePass& pass, std::size_t number,
           const flatten::Layout& layout, Destination destination, std::vector<std::uint8_t>& used_overrides);

  void begin_file();
  /// What this file has written is dropped.
  void undo_file();
  [[nodiscard]] int passes() const { return reader_ ? reader_->passes() : 1; }
  /// Writes until it must stop. It gives `Next::dropped` at a row of another table.
  table::Next write();
  void flush() {
    if (sink_) sink_->flush();
  }

  [[nodiscard]] const Destination& destination() const { return destination_; }
  [[nodiscard]] std::uint64_t rows_written() const { return rows_written_; }
  [[nodiscard]] bool has_ended() const { return has_ended_; }

 private:
  void match_overrides(std::span<const flatten::Column> columns, std::vector<std::uint8_t>& used);
  void keep_detected_types(std::vector<table::FieldSettings>& overrides) const;
  void begin_sink(const table::Shape& shape);
  table::Next write_directly();
  table::Next write_through_stages();
  [[nodiscard]] bool is_full() const {
    return destination_.out->size() + ports_->report.events().size() >= kOutputChunkBytes;
  }

  const Value* options_;
  Ports* ports_;
  flatten::TablePass* pass_;
  std::size_t number_;
  Destination destination_;
  /// By the columns' own headings. `names_` holds the numbered names among them.
  std::vector<table::FieldSettings> overrides_;
  std::vector<Buffer> names_;
  bool reads_numbers_ = false;
  bool has_stages_ = false;
  std::unique_ptr<table::Reader> reader_;
  /// The first file that converts settles it, and begins the sink.
  table::Shape shape_;
  std::unique_ptr<table::RowSink> sink_;
  bool has_begun_in_this_file_ = false;
  bool has_ended_ = false;
  std::uint64_t rows_written_ = 0;
  std::uint64_t rows_before_file_ = 0;
};

}  // namespace rowtree
