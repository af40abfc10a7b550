// The rows of a table's body. On their way from the source they pass, and may wait in:
//
//   the footer's queue ─▶ the first rows (header.h) ─▶ what is not data is left out ─▶ the sample
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>

#include "base/diagnostics.h"
#include "layout/first_rows.h"
#include "layout/header.h"
#include "pipeline/held_rows.h"
#include "pipeline/row_source.h"
#include "pipeline/settings.h"

namespace rowtree::table {

/// Counts `rows_skipped`.
class DataRows {
 public:
  DataRows(RowSource& source, const Settings& settings, Budget& budget, Diagnostics diagnostics);

  /// Gives `Status::row` once the header is known.
  Status read_header();
  [[nodiscard]] const Header& header() const { return header_; }

  [[gnu::always_inline]] Status next() {
    if (!is_direct_) [[unlikely]]
      return next_indirect();
    Status read = source_->next();
    while (read == Status::row && may_be_left_out(*row_) && leaves_out(*row_)) read = source_->next();
    return read;
  }
  [[nodiscard]] const Row& row() const { return *row_; }
  /// How often the heading row has come again, in all passes.
  [[nodiscard]] std::uint64_t repeats() const { return repeats_; }

  /// From now on rows are kept, and after `replay` they come again.
  void hold() { is_holding_ = true; }
  [[nodiscard]] std::size_t held_bytes() const { return held_.lease().bytes(); }
  /// Gives up what is held, so that only `restart` brings it again.
  void stop_holding();
  void replay();
  /// The input is about to come again from its start.
  void restart();

 private:
  [[nodiscard, gnu::always_inline]] bool may_be_left_out(const Row& row) const {
    if (row.cells.front().empty()) return true;
    return last_heading_at_ < row.cells.size() && row.cells[last_heading_at_].size() >= last_heading_.size() &&
           (row.cells[last_heading_at_].front() == last_heading_.front() || row.cells[last_heading_at_].front() == ' ');
  }
  bool leaves_out(const Row& row);
  [[nodiscard]] bool repeats_headings(const Row& row) const;
  Status read_ahead();
  Status next_above_footer();
  Status next_indirect();

  RowSource* source_;
  const Settings* settings_;
  Diagnostics diagnostics_;
  const Row* row_ = &source_->row();
  bool keeps_empty_rows_;

  /// The latest rows, which may yet turn out to be the footer.
  HeldRows footer_;
  std::size_t next_in_footer_ = 0;
  std::uint64_t filled_in_footer_ = 0;
  bool has_ended_ = false;

  HeaderReader header_reader_;
  FirstRows first_rows_;
  /// What the source threw while it was read ahead. The rows before it come first.
  std::optional<Error> error_ahead_;
  Header header_;
  std::string_view last_heading_;
  std::size_t last_heading_at_ = kNone;
  std::uint64_t repeats_ = 0;
  Row without_trailing_;

  HeldRows held_;
  std::size_t next_held_ = 0;
  bool is_holding_ = false;
  /// No row waits, and none needs more than `leaves_out`.
  bool is_direct_ = false;
};

}  // namespace rowtree::table
