// The shape of a table: its record types and their fields.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "pipeline/row.h"
#include "values/profile.h"
#include "values/spelling.h"
#include "values/types.h"

namespace rowtree::table {

inline constexpr std::size_t kNone = SIZE_MAX;
inline constexpr std::string_view kInputFileField = "SYS.INPUTFILE";

/// Cells that read as blank.
using NullValues = std::span<const std::string_view>;
inline bool is_among(NullValues values, std::string_view text) {
  return std::ranges::find(values, text) != values.end();
}

/// What a field without a column holds.
enum class Origin : std::uint8_t { input_file, line, row_text };

struct Field {
  std::string name;
  /// The column's own name: its heading made distinct, or "Field3".
  std::string heading;
  /// From 0. `kNone` for `SYS.INPUTFILE` and its like.
  std::size_t column = kNone;
  Origin origin = Origin::input_file;
  Type type = Type::text;
  /// The type comes from the sample, not from the options.
  bool is_detected = false;
  /// Given, or settled by the sample.
  Spelling spelling;
  /// The rank among a keyed hierarchy's keys, or 0.
  std::size_t key = 0;
  bool is_imported = true;
  /// A blank makes its row invalid.
  bool is_required = false;
  /// It is optional, and the file lacks its column. It gets one that is always blank.
  bool is_absent = false;
  bool fills_down = false;
  NullValues null_values;
  /// Its `date_format` is its own, and not the table's.
  bool has_own_date_format = false;
  /// Its place among the `fields` of the options, if it is there.
  std::size_t listed_at = kNone;
  Profile sample;
  bool is_read_by_formula = false;
  bool is_computed = false;
  /// Another table added it, and its heading is `table.column`.
  bool is_looked_up = false;
  /// It holds a quotient, whose last digits are rounded anyway.
  bool may_round = false;

  /// How to read its cell in `row`, which the source may have given in canonical form.
  [[nodiscard]] const Spelling& spelling_in(const Row& row) const {
    const CellType given = row.type_at(column);
    const bool is_canonical = given == CellType::moment || (given == CellType::number && !is_moment(type));
    return is_canonical ? canonical_spelling() : spelling;
  }
};

/// A flat table has one, without a name.
struct RecordType {
  /// What its rows hold in `recordTypeField`.
  std::string value;
  std::string name;
  std::size_t parent = kNone;
  std::size_t depth = 0;
  std::vector<std::size_t> children;
  /// The imported fields come first, in their order; those with `import: false` follow.
  std::vector<Field> fields;
  std::size_t imported = 0;
  /// The cells in each of its rows. 0 until the headings or its first row tell.
  std::size_t width = 0;
  /// The sample had a row of this type.
  bool is_seen = false;
  /// Past `width`, for the cells that stages make.
  std::size_t added_columns = 0;

  /// For a stage: a column for the `Field::column` of a field whose cells it makes.
  std::size_t add_column() { return width + added_columns++; }
};

struct Shape {
  /// An empty input with no `fields` has one type with no fields.
  std::vector<RecordType> types;
  /// The names come from the source's headings.
  bool has_headings = false;
};

}  // namespace rowtree::table
