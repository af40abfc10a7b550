// The formats that tables are read from and written to.
//
// A folder of cpp/formats registers its reader with one constant in as_input.cpp, and its writer with one in
// as_output.cpp. Those files also turn the format's options into its settings.
#pragma once

#include <memory>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "base/ports.h"
#include "base/value.h"
#include "pipeline/row_sink.h"
#include "pipeline/row_source.h"
#include "pipeline/row_stage.h"
#include "pipeline/settings.h"
#include "pipeline/tree_reader.h"

namespace rowtree {

/// All that it refers to outlives the reader that is made from it.
struct Reading {
  const Value& options;
  Ports& ports;
  Input& input;
  Diagnostics diagnostics;
  /// One of the names that `list_tables` gave. If it is empty, the options choose the table.
  std::string_view table;

  [[nodiscard]] Parts& parts() const { return ports.packages.of(input.source()); }
};

struct InputFormat {
  /// As in `Source::format`.
  const char* name = "";
  std::unique_ptr<table::RowSource> (*open_rows)(const Reading& reading) = nullptr;
  /// For files of several tables, such as sheets. It gives `Status::end` once `names` is filled.
  Status (*list_tables)(const Reading& reading, std::vector<std::string>& names) = nullptr;
  /// For documents that are trees. One reader serves all such files of a job, whatever their format.
  std::unique_ptr<table::TreeReader> (*open_trees)(const Reading& reading) = nullptr;
};

struct Writing {
  const Value& options;
  Ports& ports;
  /// Empty for a run's only table.
  std::string_view table;
  /// Null for a format that `is_package`.
  Buffer* out;
  /// What the writers of a run's tables have in common.
  std::shared_ptr<void>& shared;
};

struct OutputFormat {
  /// As in the option `to`.
  const char* name = "";
  /// Called for each table, before any is written.
  std::unique_ptr<table::RowSink> (*open_sink)(const Writing& writing) = nullptr;
  /// Sets what the writer needs of a table's reader.
  void (*adjust)(const Value& options, table::Settings& settings) = nullptr;
  /// It can write a hierarchy.
  bool nests = false;
  /// It holds all tables in parts, which it writes to `Ports::outputs` itself.
  bool is_package = false;
  /// Each file keeps its own columns, and its sink begins anew.
  bool keeps_files_apart = false;
};

/// Stages that not every module holds.
struct StageSet {
  const char* name = "";
  /// `options` outlives the stages.
  void (*add)(table::RowStages& stages, const Value& options, const table::Settings& settings, Ports& ports) = nullptr;
};

template <class Format>
class Registered {
 public:
  explicit Registered(const Format& format) noexcept : format_(format), previous_(std::exchange(latest_, this)) {}

  /// Null if this module lacks it.
  static const Format* find(std::string_view name) {
    for (const Registered* each = latest_; each != nullptr; each = each->previous_) {
      if (name == each->format_.name) return &each->format_;
    }
    return nullptr;
  }

 private:
  static constinit inline const Registered* latest_ = nullptr;

  Format format_;
  const Registered* previous_;
};

using ReaderKind = Registered<InputFormat>;
using WriterKind = Registered<OutputFormat>;
using StageKind = Registered<StageSet>;

/// These fail if this module lacks it.
const InputFormat& input_format(const Source& source);
const OutputFormat& output_format(std::string_view name);
const StageSet& stage_set(std::string_view name);

}  // namespace rowtree
