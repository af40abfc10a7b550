// Warns of rows that were read as data but look like part of a header.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "table/data_rows.h"

namespace rowtree::table {

class StrayHeadings {
 public:
  explicit StrayHeadings(Diagnostics diagnostics) : diagnostics_(diagnostics) {}
  /// Until this is called, rows are not looked at.
  void begin(const Settings& settings, const Header& header);

  /// For each row that is handed on.
  void see(const Row& row) {
    if (rows_left_ > 0) [[unlikely]]
      see_early(row);
    if (last_heading_.empty() || row.cells.back().size() != last_heading_.size()) return;
    if (row.cells.back().front() == last_heading_.front()) [[unlikely]]
      check_repeat(row);
  }

  /// At the end of the file.
  void judge_first_row();

 private:
  static constexpr int kEarlyRows = 20;

  void see_early(const Row& row);
  void check_repeat(const Row& row);

  Diagnostics diagnostics_;
  const Header* header_ = nullptr;
  /// Empty when there is no repeat to look for.
  std::string_view last_heading_;
  int rows_left_ = 0;
  std::uint64_t first_line_ = 0;
  /// For each column: 0 unless the first row has a label in it, and else 1 plus the numbers and dates below that.
  std::string evidence_;
};

}  // namespace rowtree::table
