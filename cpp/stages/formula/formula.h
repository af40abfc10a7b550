// A spreadsheet's formula: parsed and typed once, then evaluated for each row on exact decimals.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "base/buffer.h"
#include "base/invalid_rows.h"
#include "pipeline/field.h"
#include "pipeline/row.h"
#include "stages/formula/environment.h"

namespace rowtree::formula {

/// Something that a formula reads from outside, and that its caller supplies for each evaluation.
struct Reference {
  enum class Kind : std::uint8_t {
    /// `[Net]`: the field's value.
    column,
    /// `SUM([Net])` and `TOTAL("path")`: a decimal such as `-1234.50`, or empty for a blank.
    sum,
    total,
    /// `ROW()`: the row's number from 1, in digits.
    row,
  };

  Kind kind = Kind::column;
  /// An index into the fields, for a column or a sum.
  std::size_t field = 0;
  /// For a total.
  std::string path;
};

struct Source {
  std::string_view text;
  /// Where the user wrote it, such as `computed.Net`.
  std::string_view option;
  /// Its result is `true` or `false`, and a blank is `false`.
  bool is_condition = false;
  /// Only a mapping has instances for `SUM` and `TOTAL` to cover.
  bool allows_totals = false;
  /// Typed fields come as their cells are written, not yet canonical as in a record.
  bool reads_cells = false;
};

/// The field of this name, else of this name with letter case and outer spaces aside, else `table::kNone`.
std::size_t find_field(std::span<const table::Field> fields, std::string_view name);
/// For the end of a message.
std::string list_fields(std::span<const table::Field> fields);

class Formula {
 public:
  /// Fails with a `FORMULA_` code for a mistake. It keeps nothing of its arguments but `environment`.
  Formula(const Source& source, std::span<const table::Field> fields, Environment& environment);
  Formula(Formula&& other) noexcept;
  Formula& operator=(Formula&& other) noexcept;
  ~Formula();

  /// Each once. With none, the result is the same for every row.
  [[nodiscard]] std::span<const Reference> references() const;
  /// The result's `type` and `spelling`. Unless it is text, it is canonical: `true`, `-1234.50`, `2026-03-01`.
  [[nodiscard]] const table::Field& result() const;

  /// Gives a reference its value. An unreadable one makes the row invalid only if it is needed.
  void set(std::size_t reference, std::string_view text, table::CellType type = table::CellType::unknown);
  /// False when the row is invalid; `fault` then says why.
  bool evaluate();
  /// The same, with each reference set to the cell in its column.
  bool evaluate(const table::Row& row, std::span<const std::size_t> columns);
  bool evaluate(std::span<const std::string_view> values) {
    for (std::size_t at = 0; at < values.size(); ++at) set(at, values[at]);
    return evaluate();
  }
  /// Empty for a blank. Lasts until the next evaluation.
  [[nodiscard]] PaddedView value() const;
  [[nodiscard]] table::CellType cell_type() const;
  [[nodiscard]] bool is_true() const { return value() == "true"; }
  /// The caller says which formula it was.
  [[nodiscard]] const Fault& fault() const;

 private:
  struct Program;
  std::unique_ptr<Program> program_;
};

}  // namespace rowtree::formula
