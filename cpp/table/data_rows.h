// The rows of a table's body: what is left of a source without its titles, its header, its footer and its empty rows.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

#include "base/diagnostics.h"
#include "table/held_rows.h"
#include "table/row_source.h"
#include "table/settings.h"

namespace rowtree::table {

struct Header {
  /// Trimmed and distinct. None when the file has no heading row.
  std::vector<std::string> headings;
  std::uint64_t line = 0;
};

class DataRows {
 public:
  DataRows(RowSource& source, const Settings& settings, Budget& budget, Diagnostics diagnostics);

  /// Reads up to the first row of data, and then gives `Read::row`.
  Read read_header();
  [[nodiscard]] const Header& header() const { return header_; }

  Read next() {
    if (!is_direct_) [[unlikely]]
      return next_indirect();
    Read read = source_->next();
    while (read == Read::row && is_left_out(*row_)) read = source_->next();
    return read;
  }
  [[nodiscard]] const Row& row() const { return *row_; }

  /// From now on rows are kept, and after `replay` they come again.
  void hold() { is_holding_ = true; }
  void replay();
  /// The input is about to come again from its start.
  void restart();

 private:
  [[nodiscard]] bool is_left_out(const Row& row) const {
    return row.cells.front().empty() && !keeps_empty_rows_ && row.is_empty();
  }
  Read next_above_footer();
  Read next_indirect();
  void keep(const Row& row);
  bool take_title_or_heading(const Row& row);
  void take_first_held_as_heading();
  void take_heading(const Row& row);
  void name_columns(std::span<const std::string> written);

  RowSource* source_;
  const Settings* settings_;
  Diagnostics diagnostics_;
  const Row* row_ = nullptr;
  /// `row_` was read, and has not been handed on.
  bool is_row_pending_ = false;
  Header header_;
  bool keeps_empty_rows_;
  std::uint64_t header_rows_seen_ = 0;
  /// In a later pass, rows up to this line are skipped.
  std::uint64_t last_header_line_ = 0;

  HeldRows held_;
  std::size_t next_held_ = 0;
  bool is_holding_ = false;
  /// The latest rows, which may yet turn out to be the footer.
  HeldRows footer_;
  std::size_t next_in_footer_ = 0;
  std::uint64_t filled_in_footer_ = 0;
  bool has_ended_ = false;
  /// Nothing is held or skipped any more.
  bool is_direct_ = false;
};

}  // namespace rowtree::table
