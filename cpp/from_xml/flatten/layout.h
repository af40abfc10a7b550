// What table to make of a document: its record and its columns, whether given or discovered.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "base/limits.h"
#include "base/value.h"
#include "pipeline/row.h"
#include "select/step_tree.h"
#include "select/syntax.h"

namespace rowtree::flatten {

using select::Id;
using select::kNone;

inline constexpr std::string_view kRecordNamePath = "name()";

struct Column {
  /// All but the first have a path without steps. A helper of related tables holds no value of the document.
  enum class Kind : std::uint8_t { value, record_name, helper };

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
  /// An element that is there, and is empty, gives "true".
  bool is_flag = false;
  /// The `select::Legs` at which the outline has shown that some row has several values for it.
  std::uint64_t repeating_legs = 0;
  /// Of JSON values outside the records, if the outline has shown that they all have the same.
  table::CellType outer_type = table::CellType::unknown;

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
  /// `[{ heading, path, fallbacks?, holds? }]`
  [[nodiscard]] Value described() const;

 private:
  const Limits* limits_;
  std::vector<Column> columns_;
  std::uint64_t bytes_ = 0;
};

/// An element outside the records whose values go to all rows inside it: an ancestor of records, or a root.
struct Ancestor {
  /// Its place among the ancestors, which is lower than this one's. `kNone` for a root.
  Id parent = kNone;
  std::string qualified;
  std::uint32_t local_start = 0;
  xml::NamespaceId namespace_id = xml::kNoNamespace;
  /// What a bare step means below it.
  xml::NamespaceId own_namespace = xml::kNoNamespace;
  /// How many levels above some record it lies.
  std::vector<std::uint32_t> heights;
  /// Some of its values may come after its first record.
  bool is_late = false;
};

/// What becomes of values that no given column takes. By default those in the records are left out.
enum class OtherValues : std::uint8_t { by_default, skip, stop, add };
/// What becomes of a record inside another. By default it is a loss, unless columns take its values.
enum class Nested : std::uint8_t { by_default, rows, skip };

struct Layout {
  std::vector<select::ElementPath> record_paths;
  std::vector<select::ElementPath> context_paths;
  Columns columns;
  /// No steps when nothing is exploded.
  select::ColumnPath explode;
  std::vector<Pivot> pivots;
  std::string_view join_with;
  /// Found with the columns, if `takes_outside_values`.
  std::vector<Ancestor> ancestors;
  /// The headings and paths that have a type which "true" would not fit.
  std::vector<std::string_view> typed_keys;
  select::Form mixed_content = select::Form::automatic;
  OtherValues other_values = OtherValues::by_default;
  Nested nested = Nested::by_default;
  bool numbers_repeats = false;
  bool has_given_columns = false;
  bool includes_record_name = false;
  bool is_record_detected = false;
  bool takes_outside_values = false;
  bool marks_flags = true;

  [[nodiscard]] std::string record_paths_text() const;
  /// Something is left to be found in a first pass.
  [[nodiscard]] bool needs_outline() const {
    return record_paths.empty() || !has_given_columns || !context_paths.empty() || numbers_repeats || !pivots.empty() ||
           takes_outside_values || checks_other_values() || mixed_content != select::Form::automatic;
  }
  [[nodiscard]] bool checks_other_values() const {
    return has_given_columns && (other_values == OtherValues::stop || other_values == OtherValues::add);
  }
};

}  // namespace rowtree::flatten
