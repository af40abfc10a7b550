// One table of an XML job, as CSV. jobs/main/staged_xml_table.cpp adds the table stages and the other formats.
#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <vector>

#include "base/ports.h"
#include "from_xml/flatten/table_pass.h"
#include "stages/reader.h"

namespace rowtree {

class XmlTable {
 public:
  struct Parts {
    const Value* options;
    Ports* ports;
    flatten::TablePass* pass;
    std::size_t number;
    const flatten::Layout* layout;
    Buffer* out;
    /// Of one among several.
    std::string name;
  };
  /// Sets the entry of `used_overrides` for each of the options' `overrides` that names one of its columns.
  using Factory = std::unique_ptr<XmlTable> (*)(Parts parts, std::vector<std::uint8_t>& used_overrides);

  explicit XmlTable(Parts parts) : parts_(std::move(parts)) {}
  XmlTable(const XmlTable&) = delete;
  XmlTable& operator=(const XmlTable&) = delete;
  virtual ~XmlTable() = default;

  void begin_file();
  /// What this file has written is dropped.
  void undo_file();
  [[nodiscard]] virtual int passes() const { return parts_.pass->passes(); }
  /// Writes until it must stop. It gives `Status::dropped` at a row of another table.
  Status write();
  void flush() {
    if (sink_) sink_->flush();
  }

  [[nodiscard]] Buffer& out() const { return *parts_.out; }
  [[nodiscard]] std::uint64_t rows_written() const { return rows_written_; }
  [[nodiscard]] bool has_ended() const { return has_ended_; }

 protected:
  virtual void open_rows();
  virtual std::unique_ptr<table::RowSink> make_sink();
  virtual Status write_rows();
  void begin_sink(const table::Shape& shape);
  [[nodiscard]] bool is_full() const {
    return out().size() + parts_.ports->report.events().size() >= kOutputChunkBytes;
  }

  Parts parts_;
  /// The first file that converts settles it, and begins the sink.
  table::Shape shape_;
  std::unique_ptr<table::RowSink> sink_;
  std::uint64_t rows_written_ = 0;

 private:
  std::uint64_t rows_before_file_ = 0;
  bool has_begun_in_this_file_ = false;
  bool has_ended_ = false;
};

}  // namespace rowtree
