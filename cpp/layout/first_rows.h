// The first rows of a source, read ahead, and what they say of where the headings are and how the rows fit them.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "base/budget.h"
#include "layout/row_signs.h"
#include "pipeline/held_rows.h"

namespace rowtree::table {

class FirstRows {
 public:
  /// Of a row that is not empty.
  struct Sketch {
    /// Among all rows here.
    std::size_t index = 0;
    std::uint64_t line = 0;
    std::size_t width = 0;
    std::size_t filled_width = 0;
    /// A blank line or an empty row lies above it.
    bool follows_gap = false;
  };

  explicit FirstRows(Budget& budget) : held_(budget) {}

  /// `row` is only borrowed, since it is often the last one that is needed. Call `hold_latest` before reading another.
  void add(const Row& row);
  /// False when there is no room for it, and so for no further row.
  bool hold_latest();
  [[nodiscard]] std::span<const Sketch> sketches() const { return sketches_; }
  /// It lasts until the next call.
  const Row& row_of(const Sketch& sketch) { return at(sketch.index); }

  /// Whether more rows would change nothing. With `has_headings_first`, the first row is known to be the headings.
  bool is_enough(bool has_headings_first);
  /// The number of the sketch that follows any titles and any lines of labels and values. There is at least one sketch.
  std::size_t find_headings(bool is_ragged);
  /// Of the rows below that sketch, notes aside.
  ColumnLooks looks_below(std::size_t number);

  /// The rows in turn, empty ones too, and then null.
  const Row* take();

 private:
  const Row& at(std::size_t index) { return index < held_.size() ? held_.at(index) : *latest_; }
  [[nodiscard]] std::size_t count_titles() const;
  bool ends_preamble(std::size_t first, std::size_t number, bool is_ragged);

  HeldRows held_;
  const Row* latest_ = nullptr;
  std::vector<Sketch> sketches_;
  std::uint64_t last_filled_line_ = 0;
  std::size_t taken_ = 0;
};

}  // namespace rowtree::table
