// The shape of a table that several files fill: all their columns by name, each with a type that fits every file.
#pragma once

#include <cstddef>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "base/diagnostics.h"
#include "base/name_table.h"
#include "base/value.h"
#include "pipeline/field.h"
#include "pipeline/row_sink.h"
#include "pipeline/row_stage.h"

namespace rowtree::table {

/// Puts the records of one file into the common shape.
class Arrangement {
 public:
  /// The result lasts until the next call, and no longer than `record`.
  const Record& apply(const Record& record) {
    const Plan& plan = plans_[record.type];
    return plan.is_same && record.row->types.empty() ? record : rearrange(plan, record);
  }
  const Record& apply(Record&&) = delete;

 private:
  friend class CommonShape;

  struct Move {
    const Field* field;
    std::size_t from;
    std::size_t to;
  };
  struct Plan {
    std::size_t type = 0;
    std::size_t width = 0;
    std::vector<Move> moves;
    bool is_same = false;
  };

  const Record& rearrange(const Plan& plan, const Record& record);

  std::vector<Plan> plans_;
  std::vector<PaddedView> values_;
  std::vector<CellType> types_;
  Row row_;
  Record record_;
};

class CommonShape {
 public:
  /// Columns keep the order in which they first appear. Letter case and outer spaces do not tell names apart.
  void add(const Shape& shape);
  [[nodiscard]] bool is_empty() const { return kinds_.empty(); }

  /// Gives a file's detected fields the types that fit all files. Null if the files agree.
  [[nodiscard]] std::unique_ptr<RowStage> type_stage() const;
  /// Says which columns stay text because the files disagree.
  void explain_types(Diagnostics diagnostics) const;

  /// After the last `add`. `selected`, if it is not empty, names the columns to keep, in their order.
  const Shape& close(std::span<const Value> selected);
  /// After `close`. `shape` must outlive the result.
  [[nodiscard]] Arrangement arrangement_of(const Shape& shape) const;

 private:
  class TypeStage;

  struct Column {
    Field field;
    /// Some file had a value or a declared type for it.
    bool is_typed = false;
    bool files_differ = false;
    /// In the closed shape, if it is kept.
    std::size_t place = kNone;
  };
  /// A record type.
  struct Kind {
    std::string value;
    std::string name;
    std::string parent;
    std::size_t depth = 0;
    std::vector<Column> columns;
    NameMap by_name;
    NameMap by_folded_name;

    /// For each field its column, else `kNone`.
    [[nodiscard]] std::vector<std::size_t> match(std::span<const Field> fields) const;
    void add(std::span<const Field> fields);
    [[nodiscard]] std::vector<std::size_t> order(std::span<const Value> selected) const;
  };

  [[nodiscard]] std::size_t find_kind(std::string_view name) const;

  std::vector<Kind> kinds_;
  bool files_differ_ = false;
  Shape shape_;
};

}  // namespace rowtree::table
