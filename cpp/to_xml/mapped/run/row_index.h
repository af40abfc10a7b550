// Finds the held rows of one table by the cells that another table refers to.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "base/invalid_rows.h"
#include "base/name_table.h"
#include "pipeline/field.h"

namespace rowtree::mapped {

/// Stands between the pieces of a split cell, and the cells of a key. UTF-8 never has this byte.
inline constexpr char kPieceEnd = '\xFF';

/// Appends a cell so that the spellings of one value, such as `19` and `19,0`, are alike. Text is only trimmed.
void append_cell_key(Buffer& out, std::string_view cell, table::Type type, const table::Spelling& spelling);

class RowIndex {
 public:
  struct Match {
    /// Where its table holds it.
    std::uint32_t row = 0;
    std::uint32_t line = 0;
    /// Of a second row with the same key, or 0.
    std::uint32_t rival_line = 0;
  };

  explicit RowIndex(std::string_view table) : table_(table) {}

  /// The key is given cell by cell, before `add` or `find`.
  void start_key() { key_.clear(), parts_.clear(); }
  void add_to_key(const table::Field& field, std::string_view cell, const table::Spelling& spelling);
  [[nodiscard]] bool is_key_blank() const { return key_.size() == parts_.size(); }

  /// Gives the row that has the key already, and null if there was none or the key is blank.
  Match* add(std::uint32_t row, std::uint64_t line);
  /// Null, and a fault, unless exactly one row has the key.
  const Match* find(Fault& fault);
  /// Null unless there is exactly one row.
  [[nodiscard]] const Match* only() const { return rows_ == 1 && matches_.size() == 1 ? matches_.data() : nullptr; }
  /// `cause` goes on from the key: `column "No" is "7", `.
  [[nodiscard]] Fault refuse(const char* code, Pieces cause) const;
  [[nodiscard]] std::size_t bytes() const { return bytes_; }

 private:
  struct Part {
    const table::Field* field;
    std::string_view cell;
  };

  std::string_view table_;
  NameTable keys_;
  /// By the key's number.
  std::vector<Match> matches_;
  Buffer key_;
  std::vector<Part> parts_;
  std::size_t bytes_ = 0;
  std::uint64_t rows_ = 0;
};

}  // namespace rowtree::mapped
