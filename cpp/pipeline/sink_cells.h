// For a sink that writes a table as rows of cells again.
#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include "base/buffer.h"
#include "pipeline/field.h"

namespace rowtree::table {

/// A field without a type passes on what its source knows of the cell.
inline CellType cell_type(const Field& field, const Row* row) {
  if (field.type == Type::boolean) return CellType::boolean;
  if (field.type != Type::text) return is_number(field.type) ? CellType::number : CellType::moment;
  return row == nullptr ? CellType::unknown : row->type_at(field.column);
}

class HeadingCells {
 public:
  explicit HeadingCells(const RecordType& type) : cells_(type.imported) {
    for (std::size_t i = 0; i < cells_.size(); ++i) text_.append(type.fields[i].name);
    for (std::size_t i = 0, start = 0; i < cells_.size(); start += cells_[i++].size()) {
      cells_[i] = text_.view().slice(start, type.fields[i].name.size());
    }
  }

  [[nodiscard]] std::span<const PaddedView> cells() const { return cells_; }
  [[nodiscard]] std::size_t bytes() const { return text_.size(); }

 private:
  Buffer text_;
  std::vector<PaddedView> cells_;
};

}  // namespace rowtree::table
