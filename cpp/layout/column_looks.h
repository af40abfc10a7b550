// What the cells of some rows look like, column by column, and how another row compares with them.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "layout/sketch.h"

namespace rowtree::table {

/// What a row would be above some others. Among words alone that is `open`.
enum class Role : std::uint8_t { open, header, doubtful, data };

struct Comparison {
  /// Cells that stand out from a column of values, and cells that are like the values of theirs.
  std::size_t contrasts = 0;
  std::size_t likes = 0;
  Role role = Role::open;

  [[nodiscard]] bool stands_out() const { return contrasts > 0 && likes == 0; }
};

class ColumnLooks {
 public:
  void add(const Sketch& row);

  [[nodiscard]] std::size_t rows() const { return rows_; }
  [[nodiscard]] std::size_t width() const { return columns_.size(); }
  [[nodiscard]] bool is_used(std::size_t column) const { return column < width() && columns_[column].looks != 0; }
  [[nodiscard]] std::size_t count_used() const { return used_; }
  /// Whether the column has values, and hardly any labels.
  [[nodiscard]] bool is_typed(std::size_t column) const;
  [[nodiscard]] std::size_t count_typed() const;
  /// Whether it has a text of several words, so that another one is nothing odd.
  [[nodiscard]] bool has_phrases(std::size_t column) const { return at(column).has_phrases; }
  /// Whether the row's cells are like those of their columns, and it lacks only the last ones.
  [[nodiscard]] bool begin_with(const Sketch& row) const;
  /// Years or codes above numbers stand out from them.
  [[nodiscard]] Comparison compare(const Sketch& row) const;

 private:
  struct Column {
    /// One bit for each `Look`.
    unsigned looks = 0;
    std::size_t labels = 0;
    std::size_t values = 0;
    std::size_t years = 0;
    std::size_t wholes = 0;
    std::size_t shortest = SIZE_MAX;
    std::size_t longest = 0;
    bool has_phrases = false;
  };

  [[nodiscard]] Column at(std::size_t column) const { return column < width() ? columns_[column] : Column(); }
  [[nodiscard]] Role role_of_wholes(const Sketch& row, std::span<const std::size_t> columns) const;

  std::vector<Column> columns_;
  std::size_t rows_ = 0;
  std::size_t used_ = 0;
};

}  // namespace rowtree::table
