// The first rows of a source, read ahead and described, until more of them would not change where the table begins.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "base/budget.h"
#include "layout/sketch.h"
#include "pipeline/held_rows.h"

namespace rowtree::table {

/// Tells a blank line between two rows from a line break in a cell, without a look at the first row's text.
class Spacing {
 public:
  [[nodiscard]] bool is_gap_before(const Row& row) const {
    return row.line > line_ + 1 && start_of(row) > end_ + usual_;
  }
  void pass(const Row& row) {
    line_ = row.line;
    end_ = start_of(row) + row.text.size();
  }
  /// The row lies as far from the last one as this file's rows do without a gap.
  void learn(const Row& row) { usual_ = start_of(row) - end_; }
  [[nodiscard]] std::uint64_t line() const { return line_; }

 private:
  /// In bytes, or in lines for a source that is not text.
  static std::uint64_t start_of(const Row& row) {
    return row.text.empty() ? row.line : static_cast<std::uint64_t>(row.byte_offset);
  }

  std::uint64_t line_ = 0;
  std::uint64_t end_ = 0;
  std::uint64_t usual_ = 1;
};

class FirstRows {
 public:
  explicit FirstRows(Budget& budget) : held_(budget) {}

  /// False if there is no room to hold the row. It is then only borrowed, and must be the last.
  bool add(const Row& row);
  /// For a row that needs no sketch, and is the last.
  void borrow(const Row& row) { borrowed_ = &row; }
  /// Call once, after the last row.
  void close();

  /// Of the rows that are not empty.
  [[nodiscard]] std::span<const Sketch> sketches() const { return sketches_; }
  [[nodiscard]] Spacing spacing() const { return spacing_; }
  /// Whether the latest rows are plainly a table's body. A sheet's rows are ragged.
  [[nodiscard]] bool reach_body(bool is_ragged) const;

  /// The rows in turn, empty ones too, and then null. The sketches end with the last.
  const Row* take();

 private:
  HeldRows held_;
  const Row* borrowed_ = nullptr;
  std::vector<Sketch> sketches_;
  std::size_t cells_ = 0;
  std::size_t gaps_ = 0;
  std::uint64_t last_line_ = 0;
  Spacing spacing_;
  /// As it would be if each row had a blank line below it.
  Spacing double_spacing_;
  std::size_t taken_ = 0;
};

}  // namespace rowtree::table
