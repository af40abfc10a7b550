// What table to make of a document: its record and its columns, whether given or discovered.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "base/limits.h"
#include "base/value.h"
#include "select/syntax.h"
#include "xml/names.h"

namespace rowtree::flatten {

struct Column {
  std::string heading;
  path::ColumnPath path;
  /// It comes from the `columns` option, and so may match nothing.
  bool is_given = false;
  /// It holds the record's local name, and `path` has no steps.
  bool is_record_name = false;

  [[nodiscard]] std::string path_text() const;
};

/// Refuses to grow past `maxColumns`, or to hold more than `maxRecordBytes` of paths.
class Columns {
 public:
  explicit Columns(const Limits& limits) : limits_(limits) {}

  void add(Column column);
  [[noreturn]] void refuse_count() const;

  [[nodiscard]] std::span<const Column> all() const { return columns_; }

 private:
  Limits limits_;
  std::vector<Column> columns_;
  std::uint64_t bytes_ = 0;
};

/// The prefixes that column paths use: those of the `namespaces` option, and those that discovery adds.
class Prefixes {
 public:
  explicit Prefixes(const Value& namespaces);

  [[nodiscard]] std::optional<std::string_view> uri_of(std::string_view prefix) const;
  /// The prefix bound to `uri`. If there is none yet it binds `wanted` or, when that is empty or taken, a new one.
  std::string prefix_for(std::string_view uri, std::string_view wanted);
  /// An object from prefix to URI.
  [[nodiscard]] const Value& bindings() const { return bindings_; }

 private:
  void bind(std::string_view prefix, std::string_view uri);

  Value bindings_ = Value::object();
  xml::NameMap by_prefix_;
  xml::NameMap by_uri_;
  std::uint32_t invented_count_ = 0;
};

struct Layout {
  /// Only what the options give. Fails on a bad path.
  Layout(const Value& options, const Limits& limits);

  /// The options leave something to be found in a first pass.
  [[nodiscard]] bool needs_outline() const {
    return record_paths.empty() || !has_given_columns || !context_paths.empty() || numbers_repeats;
  }
  /// `[{ heading, path }]`
  [[nodiscard]] Value describe_columns() const;

  std::vector<path::ElementPath> record_paths;
  std::vector<path::ElementPath> context_paths;
  Columns columns;
  Prefixes prefixes;
  /// No steps when nothing is exploded.
  path::ColumnPath explode;
  bool numbers_repeats;
  bool has_given_columns;
  bool includes_record_name;
  bool is_record_detected = false;
};

}  // namespace rowtree::flatten
