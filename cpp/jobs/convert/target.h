// One table of the output, and the one loop, which hands it the records of a reader.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>

#include "pipeline/common_shape.h"
#include "pipeline/formats.h"
#include "stages/reader.h"

namespace rowtree {

class Target {
 public:
  struct Settings {
    /// Several files or sheets fill it.
    bool is_appended = false;
    /// The run writes to `Ports::outputs`.
    bool is_named = false;
    std::span<const Value> selected;
  };

  Target(std::string name, const OutputFormat& format, Settings settings, Ports& ports);

  [[nodiscard]] const std::string& name() const { return name_; }
  [[nodiscard]] table::CommonShape& common() { return common_; }
  [[nodiscard]] bool has_begun() const { return has_begun_; }
  [[nodiscard]] std::uint64_t rows_written() const { return rows_written_; }

  void open(const Value& options, std::shared_ptr<void>& shared);
  /// Runs until the reader ends or the job must return. It gives `Status::dropped` where the reader has paused.
  Status write(table::Reader& reader);
  /// A table of one column that no reader gives.
  void write_texts(std::string_view heading, std::span<const PaddedView> texts);

  // These mirror `Job`.
  void begin_file();
  void undo_file();
  void write_failed_file() { sink_->write_failed_file(); }
  void finish();

 private:
  Status write_records(table::Reader& reader);
  void begin(const table::Shape& shape);
  bool has_filled_outputs(const table::Record& record);

  std::string name_;
  const OutputFormat* format_;
  Settings settings_;
  Ports* ports_;
  table::CommonShape common_;
  /// Nothing while the reader's records are written as they are.
  std::optional<table::Arrangement> arrangement_;
  std::unique_ptr<table::RowSink> sink_;
  /// Its own among `Ports::outputs`, if it has one.
  Buffer* named_output_ = nullptr;
  /// About as many bytes as it has written since the outputs were last measured.
  std::size_t unmeasured_ = 0;
  std::uint64_t rows_written_ = 0;
  std::uint64_t rows_before_file_ = 0;
  bool has_begun_ = false;
  bool had_begun_before_file_ = false;
};

}  // namespace rowtree
