// One row's cells in the mapping's columns. With several tables, those of its parents stand beside its own.
#pragma once

#include <algorithm>
#include <span>
#include <vector>

#include "pipeline/row_sink.h"
#include "to_xml/mapped/compile/columns.h"

namespace rowtree::mapped {

class RowCells {
 public:
  RowCells(const Mapping& mapping, const Columns& columns);

  /// A record without values is of a row that the table's reader dropped.
  void take(std::size_t table, const table::Record& record, std::uint64_t row_number, std::uint64_t document_number);
  /// Derives the other columns of a table whose cells, and its parents', are in place.
  void derive(std::size_t table);
  /// Fills a blank cell with that of an earlier row, until the next `take`.
  void inherit(std::size_t column, PaddedView text, table::CellType type) {
    texts_[column] = text;
    types_[column] = type;
    inherited_.push_back(column);
  }
  [[nodiscard]] bool is_inherited(std::size_t column) const {
    return std::ranges::find(inherited_, column) != inherited_.end();
  }
  void clear(std::size_t table);
  /// Appends what `take` gave, which `unpack` brings back as views of the record.
  void pack(std::size_t table, Buffer& out) const;
  void unpack(std::size_t table, const char* record);

  /// By column, each as written, and empty when it is blank.
  [[nodiscard]] std::span<const PaddedView> texts() const { return texts_; }
  [[nodiscard]] table::CellType type(std::size_t column) const { return types_[column]; }
  /// A source may give single cells in canonical form.
  [[nodiscard]] const table::Spelling& spelling(std::size_t column) const {
    const table::Field& field = columns_->field(column);
    const table::CellType type = types_[column];
    const bool is_canonical =
        type == table::CellType::moment || (type == table::CellType::number && !table::is_moment(field.type));
    return is_canonical ? table::canonical_spelling() : field.spelling;
  }
  /// Of a formula that failed. Its cell counts as filled, so that the row is invalid only if it is written.
  [[nodiscard]] const Fault* fault(std::size_t column) const {
    const formula::Formula* formula =
        types_[column] == table::CellType::unreadable ? (*columns_)[column].formula : nullptr;
    return formula != nullptr ? &formula->fault() : nullptr;
  }

 private:
  /// The used columns of one table.
  struct Share {
    std::vector<std::size_t> cells;
    std::vector<std::size_t> numbers;
    std::vector<std::size_t> derived;
  };

  void split(std::size_t column);
  void read_flag(std::size_t column);
  void evaluate(std::size_t column);

  const Columns* columns_;
  /// With no schema to say how a value is spelt, a typed field is written in canonical form.
  bool takes_values_;
  bool keeps_white_space_;
  std::vector<Share> shares_;
  std::vector<PaddedView> texts_;
  std::vector<table::CellType> types_;
  std::vector<Buffer> made_;
  std::vector<std::size_t> inherited_;
};

}  // namespace rowtree::mapped
