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
  /// All but the first have a path without steps. The last two number the records of related tables.
  enum class Kind : std::uint8_t { value, record_name, id, parent_id };

  std::string heading;
  select::ColumnPath path;
  /// Tried in turn where `path` gives no value.
  std::vector<select::ColumnPath> fallbacks;
  Kind kind = Kind::value;
  select::Text text = select::Text::unless_taken;
  /// How many of its steps lead to the element that a context path picked, else 0.
  std::uint32_t context_steps = 0;
  /// The path of the outline that it was found at, if it was.
  Id found_at = kNone;
  /// The user chose it, and so it may match nothing.
  bool is_given = false;
  /// That needs no warning.
  bool is_optional = false;

  [[nodiscard]] std::string path_text() const {
    return kind == Kind::record_name ? std::string(kRecordNamePath) : path.text();
  }
};

/// Each distinct value at `key` in the elements at `path` becomes a column, of what those elements have at `value`.
struct Pivot {
  select::ColumnPath path;
  select::ColumnPath key;
  select::ColumnPath value;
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
  /// `[{ heading, path, fallbacks? }]`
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
  std::vector<Pivot> pivots;
  std::string_view join_with;
  /// Of related tables: the one whose records hold this one's.
  Id parent_table = kNone;
  bool numbers_repeats = false;
  bool has_given_columns = false;
  bool includes_record_name = false;
  bool is_record_detected = false;

  [[nodiscard]] std::string record_paths_text() const;
  /// Something is left to be found in a first pass.
  [[nodiscard]] bool needs_outline() const {
    return record_paths.empty() || !has_given_columns || !context_paths.empty() || numbers_repeats || !pivots.empty();
  }
};

}  // namespace rowtree::flatten
