// The rows of a table's body: what is left of a CSV file without its titles, its header and its empty rows.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "base/context.h"
#include "csv/reader.h"
#include "table/held_rows.h"

namespace rowtree::table {

struct Header {
  /// Trimmed and distinct. None when the file has no heading row.
  std::vector<std::string> headings;
  std::uint64_t line = 0;
};

class DataRows {
 public:
  explicit DataRows(Context& context);

  /// Reads up to the first row of data. False when it needs more input.
  bool read_header();
  [[nodiscard]] const Header& header() const { return header_; }

  csv::Read next() {
    if (!is_direct_) [[unlikely]]
      return next_indirect();
    csv::Read read = csv_->next();
    while (read == csv::Read::row && is_left_out(csv_->row())) read = csv_->next();
    row_ = &csv_->row();
    return read;
  }
  [[nodiscard]] const csv::Row& row() const { return *row_; }

  /// From now on rows are kept, and after `replay` they come again.
  void hold();
  void replay();
  /// The input is about to come again from its start.
  void restart();
  /// Keeps the CSV reader from warning in this pass, since it will in the next.
  void mute_pass() { is_muted_ = true; }

 private:
  [[nodiscard]] bool is_left_out(const csv::Row& row) const {
    return row.cells.front().empty() && !keeps_empty_rows_ && row.is_empty();
  }
  csv::Read next_in_file();
  csv::Read next_indirect();
  void keep(const csv::Row& row);
  bool take_title_or_heading(const csv::Row& row);
  void take_first_held_as_heading();
  void take_heading(const csv::Row& row);

  Context* context_;
  std::optional<csv::Reader> csv_;
  const csv::Row* row_ = nullptr;
  Header header_;
  bool keeps_empty_rows_;
  bool looks_for_titles_;
  std::int64_t header_rows_left_;
  std::uint64_t header_rows_seen_ = 0;
  /// In a later pass, rows that begin before this offset are skipped.
  std::int64_t body_offset_ = 0;

  HeldRows held_;
  std::size_t first_held_ = 0;
  std::size_t next_held_ = 0;
  bool is_holding_ = false;
  bool is_muted_ = false;
  bool has_ended_ = false;
  /// Nothing is held, skipped or muted any more.
  bool is_direct_ = false;
};

}  // namespace rowtree::table
