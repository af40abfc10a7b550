// The sums of a table's columns, by which a row is proven to be a total.
//
// Most tables have none, so a row's numbers are only copied, and read when a row asks for the sums. Past a megabyte of
// them the sums are given up, unless the table has had a total or all its rows are to be sampled.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <string_view>
#include <vector>

#include "base/buffer.h"
#include "layout/sketch.h"

namespace rowtree::table {

class Sums {
 public:
  /// How a row's numbers compare with the sums of the rows since the table's start, or since an earlier total.
  struct Match {
    std::size_t numbers = 0;
    std::size_t equal = 0;
    /// Within a hundredth, the equal ones too.
    std::size_t near = 0;
    /// The numbers that are their column's mean, as far as their decimals go.
    std::size_t means = 0;
    /// The most cells other than zero that one of the equal sums has.
    std::uint64_t addends = 0;
    std::uint64_t rows = 0;
  };

  /// Those up to the last that is not 0. Round numbers are equal by chance more often than others.
  static std::size_t count_telling_digits(std::string_view number);

  /// Its columns are those in which the table's first row has a number or nothing.
  void begin(const Sketch& first_row, std::size_t width, bool has_no_limit);
  [[nodiscard]] bool are_kept() const { return !columns_.empty(); }
  [[nodiscard]] bool are_given_up() const { return are_given_up_; }

  /// While they `are_kept`.
  void add(const Row& row);
  /// With `is_added`, the row is among those that were added.
  [[nodiscard]] Match match(const Sketch& row, bool is_added = false);
  /// A total has ended a group of rows.
  void end_group();
  /// Whether the latest row has the sums of all the others, to more digits than chance explains.
  [[nodiscard]] bool end_in_total() const;

 private:
  struct Sum {
    /// Read with a decimal point, and with a decimal comma.
    std::array<double, 2> by_mark{};
    std::uint64_t addends = 0;
  };
  struct Totals {
    std::vector<Sum> columns;
    std::uint64_t rows = 0;
  };

  void read_copied();
  [[nodiscard]] Match match_since(const Totals& start, const Sketch& row, bool is_added) const;

  std::vector<std::size_t> columns_;
  /// For each row that is not in `all_` yet, each cell's text and then its length in one byte.
  Buffer copied_;
  Totals all_;
  /// What `all_` was at the start, and at the latest totals.
  std::vector<Totals> starts_;
  bool has_no_limit_ = false;
  bool are_given_up_ = false;
};

}  // namespace rowtree::table
