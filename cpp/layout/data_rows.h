// The rows of a table's body. On their way from the source they pass, and may wait in:
//
//   the footer's queue ─▶ the first rows (header.h) ─▶ what is not data is left out (body.h) ─▶ the sample
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>

#include "base/diagnostics.h"
#include "base/hints.h"
#include "layout/body.h"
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

  ROWTREE_INLINE Status next() {
    if (!is_direct_) [[unlikely]]
      return next_indirect();
    const Status read = source_->next();
    if (read == Status::row && (body_ ? body_->passes(*row_) : !row_->cells.front().empty())) return read;
    return next_after(read);
  }
  [[nodiscard]] const Row& row() const { return *row_; }
  /// Adds to the fault of a row of the wrong width what its place in the file suggests.
  void explain_width(const Row& row, std::size_t width, Fault& fault) const;

  /// From now on rows are kept, and after `replay` they come again.
  void hold() { is_holding_ = true; }
  [[nodiscard]] std::size_t held_bytes() const { return held_.lease().bytes(); }
  /// Gives up what is held, so that only `restart` brings it again.
  void stop_holding();
  void replay();
  /// The input is about to come again from its start.
  void restart();

 private:
  void begin_body();
  /// Gives `Status::end` for an error, which is thrown once the rows before it are out.
  Status read_ahead();
  Status next_above_footer();
  Status next_after(Status read);
  Status next_indirect();
  Status next_in_body();
  /// True if `row_` is data as it stands. Otherwise the body may have rows to give.
  bool admit();
  void end_body();

  RowSource* source_;
  const Settings* settings_;
  Budget* budget_;
  Diagnostics diagnostics_;
  const Row* row_ = &source_->row();
  bool keeps_empty_rows_;
  bool is_asked_to_be_ragged_;

  /// The latest rows, which may yet turn out to be the footer.
  HeldRows footer_;
  std::size_t next_in_footer_ = 0;
  std::uint64_t filled_in_footer_ = 0;
  bool has_ended_ = false;

  HeaderReader header_reader_;
  FirstRows first_rows_;
  std::optional<Error> error_ahead_;
  Header header_;
  Row without_trailing_;

  /// None if every row is data.
  std::optional<Body> body_;
  BodyFindings findings_;
  bool has_body_ended_ = false;

  HeldRows held_;
  std::size_t next_held_ = 0;
  bool is_holding_ = false;
  /// No row waits, and `row_` is the source's own.
  bool is_direct_ = false;
};

}  // namespace rowtree::table
