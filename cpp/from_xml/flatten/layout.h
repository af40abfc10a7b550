// What table to make of a document: its record and its columns, whether given or discovered.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "base/limits.h"
#include "base/value.h"
#include "select/step_tree.h"
#include "select/syntax.h"

namespace rowtree::flatten {

using select::Id;
using select::kNone;

inline constexpr std::string_view kRecordNamePath = "name()";

struct Column {
  std::string heading;
  select::ColumnPath path;
  /// How many of its steps lead to the element that a context path picked, else 0.
  std::uint32_t context_steps = 0;
  /// The user chose it, and so it may match nothing.
  bool is_given = false;
  /// It holds the record's local name, and `path` has no steps.
  bool is_record_name = false;

  [[nodiscard]] std::string path_text() const { return is_record_name ? std::string(kRecordNamePath) : path.text(); }
};

/// Refuses to grow past the limit on columns, or to hold more than a record's bytes of paths.
class Columns {
 public:
  explicit Columns(const Limits& limits) : limits_(&limits) {}

  void add(Column column);
  [[noreturn]] void refuse_count() const;

  [[nodiscard]] std::span<const Column> all() const { return columns_; }
  [[nodiscard]] std::span<Column> all() { return columns_; }
  [[nodiscard]] const Limits& limits() const { return *limits_; }
  /// `[{ heading, path }]`
  [[nodiscard]] Value described() const;

 private:
  const Limits* limits_;
  std::vector<Column> columns_;
  std::uint64_t bytes_ = 0;
};

struct Layout {
  std::vector<select::ElementPath> record_paths;
  std::vector<select::ElementPath> context_paths;
  Columns columns;
  /// No steps when nothing is exploded.
  select::ColumnPath explode;
  std::string_view join_with;
  bool numbers_repeats = false;
  bool has_given_columns = false;
  bool includes_record_name = false;
  bool is_record_detected = false;

  /// Something is left to be found in a first pass.
  [[nodiscard]] bool needs_outline() const {
    return record_paths.empty() || !has_given_columns || !context_paths.empty() || numbers_repeats;
  }
};

}  // namespace rowtree::flatten
