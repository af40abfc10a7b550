// Watches a flat table's rows for those that are read as data but look like none: more headings, a second table, a
// total, notes at the end. It only speaks: no row is left out on a guess.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "base/diagnostics.h"
#include "base/invalid_rows.h"
#include "layout/header.h"
#include "layout/row_signs.h"
#include "pipeline/settings.h"

namespace rowtree::table {

class BodyWatch {
 public:
  /// `header` is final.
  BodyWatch(const Settings& settings, const Header& header, Diagnostics diagnostics);

  /// For each row that fits its table, which is `width` cells wide.
  void see(const Row& row, std::size_t width) {
    const bool may_be_note = width > 1 && (row.cells.size() < 2 || row.cells[1].empty());
    if (row.line != next_plain_line_ || may_be_note || looks_like_total(row) ||
        (width > 1 && may_be_heading(row.cells[1]))) [[unlikely]]
      return see_with_care(row, width);
    last_line_ = next_plain_line_++;
  }
  void end();

  /// Adds to the fault of a row what its place in the file suggests. True if the rows that follow may tell more.
  bool explain(const Row& row, std::size_t width, Fault& fault);
  /// For each of those rows, or null at the end of the file. True while it wants another.
  bool explain_by(const Row* later, std::size_t width, Fault& fault);

 private:
  static constexpr std::size_t kEarlyRows = 20;
  static constexpr std::size_t kRowsForLooks = 3;

  /// The latest rows, if none of them is plainly data.
  struct Tail {
    std::uint64_t rows = 0;
    std::uint64_t line = 0;
    bool has_total = false;
    bool has_note = false;
    bool follows_gap = false;
    /// Its first row is unlike any row of data that has blanks.
    bool stands_out = false;
  };

  /// `cell` is not empty.
  [[nodiscard]] bool may_be_heading(std::string_view cell) const {
    return (heading_sizes_[static_cast<unsigned char>(cell.front())] & size_bit(cell.size())) != 0;
  }
  static std::uint32_t size_bit(std::size_t size) { return std::uint32_t{1} << (size % 32); }
  [[nodiscard]] bool reorders_headings(const Row& row) const;
  /// Warns of the first such row. True for each.
  bool notice_reordered(const Row& row);
  void see_with_care(const Row& row, std::size_t width);
  void see_early(const Row& row);
  void judge_early_rows();
  /// False for a row that is plainly data.
  bool add_to_tail(const Row& row, std::size_t width);
  [[nodiscard]] bool follows_gap(const Row& row) const;
  [[nodiscard]] bool heads_another_table(const Row& row) const;
  [[nodiscard]] std::vector<Remedy> remedies_for_tables(const Row& second_headings) const;
  [[nodiscard]] Remedy footer_remedy() const;

  const Settings* settings_;
  const Header* header_;
  Diagnostics diagnostics_;
  /// Folded and sorted, without blanks.
  std::vector<std::string> headings_;
  /// For each first byte, the sizes of the headings that may begin with it.
  std::array<std::uint32_t, 256> heading_sizes_{};
  /// Where the latest row of data begins and, for an early one, how many lines further it ends.
  std::uint64_t last_line_;
  std::uint64_t inner_breaks_ = 0;
  /// A row on this line needs no care. 0 while every row does.
  std::uint64_t next_plain_line_ = 0;
  std::size_t early_rows_ = 0;
  /// Of the first rows, without a very first that has only labels.
  ColumnLooks looks_;
  /// That row's cells, and the lines of it and the next.
  std::vector<std::string> first_labels_;
  std::uint64_t first_line_ = 0;
  std::uint64_t second_line_ = 0;
  bool first_follows_gap_ = false;
  std::size_t longest_first_cell_ = 0;
  /// How often a heading stood in its own column.
  std::size_t echoes_ = 0;
  std::size_t values_below_labels_ = 0;
  Tail tail_;
  bool has_sparse_rows_ = false;
  bool has_second_table_ = false;
  bool has_reordered_ = false;
  // While a fault is explained.
  bool is_ragged_ = false;
  std::optional<std::vector<Remedy>> tables_;
};

}  // namespace rowtree::table
