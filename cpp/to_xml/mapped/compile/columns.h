// The columns that a mapping can use: those of its tables side by side, and then those that it derives from them.
#pragma once

#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "pipeline/names.h"
#include "stages/formula/formula.h"
#include "to_xml/mapped/compile/mapping.h"
#include "to_xml/mapped/compile/problems.h"
#include "to_xml/mapped/run/row_index.h"

namespace rowtree::mapped {

using Fields = std::span<const table::Field>;

/// Removes the first piece from `rest`.
inline PaddedView take_piece(PaddedView& rest) {
  const PaddedView piece = rest.slice(0, std::min(rest.find(kPieceEnd), rest.size()));
  const std::size_t taken = std::min(piece.size() + 1, rest.size());
  rest = rest.slice(taken, rest.size() - taken);
  return piece;
}

struct Column {
  enum class Source : std::uint8_t { cell, row_number, document_number, pieces, flag, formula, condition };

  Source source = Source::cell;
  /// The table whose rows have it.
  std::size_t table = 0;
  /// A cell's place among its table's fields, or the column that is split or read as a flag.
  std::size_t from = kNone;
  std::string_view separator;
  formula::Formula* formula = nullptr;
  /// The column for each of the formula's references.
  std::vector<std::size_t> operands;
  bool is_used = true;
  /// It fills an item, rather than only being summed or telling groups apart.
  bool is_linked = false;
};

class Columns {
 public:
  /// The columns that must be equal in a table's row and in its parent's.
  struct Join {
    std::vector<std::size_t> own;
    std::vector<std::size_t> parents;
  };

  Columns(const Mapping& mapping, std::span<const Fields> tables, formula::Environment& environment,
          Problems& problems);

  /// `kNone`, and a problem, if there is none. `purpose` goes before `path` in that message.
  std::size_t find(std::string_view name, std::string_view purpose, std::string_view path);
  /// Null, and a problem, for a mistake.
  formula::Formula* parse(const formula::Source& source, std::string_view path);
  /// The column that a formula's reference reads. `ROW()` counts the rows of `table`.
  std::size_t operand(const formula::Reference& reference, std::size_t table);

  /// Each gives a derived column.
  std::size_t row_number(std::size_t table);
  std::size_t document_number();
  std::size_t pieces(std::size_t column, std::string_view separator);
  /// Blank where the column is blank or false.
  std::size_t flag(std::size_t column);
  std::size_t result(formula::Formula& formula, const formula::Source& source, std::size_t table,
                     std::string_view path);

  [[nodiscard]] std::size_t size() const { return columns_.size(); }
  Column& operator[](std::size_t column) { return columns_[column]; }
  const Column& operator[](std::size_t column) const { return columns_[column]; }
  [[nodiscard]] const table::Field& field(std::size_t column) const { return fields_[column]; }
  /// Those of the tables, each with a name that finds it.
  [[nodiscard]] Fields given() const { return std::span(fields_).first(given_); }
  [[nodiscard]] const Join& join_of(std::size_t table) const { return joins_[table]; }
  /// `column "Net"`, `the formula "[a] * 2"`
  [[nodiscard]] std::string describe(std::size_t column) const;

 private:
  std::size_t add(Column column, table::Field field);
  void name_by_tables();

  const Mapping* mapping_;
  formula::Environment* environment_;
  Problems* problems_;
  std::vector<Column> columns_;
  std::vector<table::Field> fields_;
  std::size_t given_ = 0;
  std::vector<Join> joins_;
  /// With several tables: the given fields, and then each again as `table.column`.
  std::vector<table::Field> named_;
  std::optional<table::NameIndex> index_;
  std::vector<std::unique_ptr<formula::Formula>> formulas_;
};

}  // namespace rowtree::mapped
