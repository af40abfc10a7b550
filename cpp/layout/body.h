// The rows below a header, in one pass: it leaves out totals, repeated headers and notes, and stops at a second table.
//
// A row that is like the earlier ones in a few watched columns passes at a glance. Any other is sketched and given a
// kind. Rows that are data in the midst of a table but not at its end wait until a later row, or the end, decides.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "base/diagnostics.h"
#include "base/hints.h"
#include "base/invalid_rows.h"
#include "base/text.h"
#include "layout/column_looks.h"
#include "layout/header.h"
#include "layout/repeated_header.h"
#include "layout/sums.h"
#include "layout/words.h"
#include "pipeline/held_rows.h"

namespace rowtree::table {

/// What outlasts one pass over the rows.
struct BodyFindings {
  /// Each is reported once.
  std::vector<std::string_view> codes;
  /// The first row of another width than the table's, and what the rows after it suggest.
  std::uint64_t misfit_line = 0;
  std::vector<Remedy> before_others;
  std::vector<Remedy> after_others;
};

class Body {
 public:
  Body(const Settings& settings, Header& header, bool is_ragged, Budget& budget, Diagnostics diagnostics,
       BodyFindings& findings);

  /// While it `is_idle`: true for a row that is plainly data, and needs no `take`.
  ROWTREE_INLINE bool passes(const Row& row) {
    const std::span cells = row.cells;
    if (cells.size() - least_width_ > spare_width_ || row.total_sign != TotalSign::none) return false;
    const std::string_view label = cells[watched_[0]];
    if (watches_blanks_ && (label.empty() || cells[watched_[1]].empty())) return false;
    if (witness_ != kNone && (cells[witness_].empty() || !begins_value(cells[witness_].front()))) return false;
    if (repeats_.may_match(cells) || spacing_.is_gap_before(row) || may_begin_total(label)) return false;
    if (sums_.are_kept() && !add_unless_total(row)) return false;
    spacing_.pass(row);
    return true;
  }
  /// No row waits, and the columns are in their order.
  [[nodiscard]] bool is_idle() const {
    return waiting_.size() == 0 && !repeats_.is_reordered() && !appended_.is_reordered();
  }

  /// `row` must last until `next` gives null.
  void take(const Row& row);
  /// The source has ended, or `is_cut` says that an option or a fault ends it here.
  void end(bool is_cut);
  /// The rows of data that are decided, and then null.
  const Row* next();

 private:
  enum class Kind : std::uint8_t {
    data,
    total,
    /// It is called a total, but is not proven.
    doubtful_total,
    /// It is filled like the data, and so is suspect only as the last row.
    total_if_last,
    /// A lone text, or a line of the preamble again.
    note,
    /// A row that is too short, or too empty for where it stands.
    scrap,
    header,
  };

  struct Waiting {
    Kind kind = Kind::data;
    std::uint64_t line = 0;
    /// Its place among the rows that `footerRows` would count.
    std::uint64_t number = 0;
    bool is_set_off = false;
    /// It could be a row of data that lacks cells.
    bool begins_like_data = false;
    bool is_short = false;
    /// It is a header only if the next row is unlike the data too.
    bool awaits_next = false;
    bool is_proven = false;
    bool is_left_out = false;
  };

  static bool begins_value(char byte) { return is_digit(byte) || byte == '-'; }
  bool add_unless_total(const Row& row);

  [[nodiscard]] Kind kind_of(const Row& row);
  [[nodiscard]] Kind kind_of_total(const Row& row);
  [[nodiscard]] Kind kind_by_sums();
  [[nodiscard]] Kind kind_of_figure(FigureWord word, bool is_sparse);
  [[nodiscard]] bool lacks_key() const;
  [[nodiscard]] bool has_odd_label() const;
  [[nodiscard]] bool is_remark() const;
  [[nodiscard]] bool heads_another_table(const Comparison& comparison) const;
  /// Empty rows that are kept are data, and so set nothing off.
  [[nodiscard]] bool is_set_off() const {
    return (sketch_.follows_gap && !settings_->keeps_empty_rows) || follows_total_;
  }

  void take_data(const Row& row);
  void learn_columns();
  void choose_watched();
  void end_group();
  void leave_out_total(std::uint64_t line, std::string_view label);
  void stop_at_unproven_total(std::uint64_t line);
  void check_outer_rows();
  bool has_other_titles();
  void stop_at_second_table(const Waiting& header);
  void append_table(const Row& first_row);
  void begin_table(std::vector<std::size_t> order, std::size_t width);
  void wait(const Row& row, Kind kind);
  /// The waiting rows are data, apart from those that are marked as left out.
  void release();
  void leave_out(Waiting& row);
  void leave_out_notes();
  void judge_ending();
  [[nodiscard]] Remedy footer_remedy(std::uint64_t rows) const;
  void say(const char* code, std::uint64_t line, Pieces cause, Remedies remedies = {});

  const Settings* settings_;
  Header* header_;
  bool is_ragged_;
  Diagnostics diagnostics_;
  BodyFindings* findings_;
  RepeatedHeader repeats_;
  /// A further table's rows are judged as they stand, and put in order only as they leave.
  RepeatedHeader appended_;
  /// It holds once the waiting rows have left.
  std::optional<std::vector<std::size_t>> next_order_;
  Spacing spacing_;
  Sums sums_;

  // What `passes` looks at. No row passes before the first ones are known.
  std::size_t least_width_ = SIZE_MAX;
  std::size_t spare_width_ = 0;
  /// Two columns that every row has filled. A total or a note leaves one of them blank, or has its label there.
  std::array<std::size_t, 2> watched_{};
  bool watches_blanks_ = false;

  /// A column in which every cell has begun as a number does, and a header or a note would not.
  std::size_t witness_ = kNone;

  std::size_t width_;
  ColumnLooks looks_;
  struct Column {
    bool is_always_filled = true;
    bool always_begins_value = true;
    bool has_numbers = false;
  };
  /// Up to the last that is always filled.
  std::vector<Column> columns_;
  /// Past the last of those that has no numbers.
  std::size_t keys_end_ = 0;
  Sketch sketch_;
  std::uint64_t rows_taken_ = 0;
  std::uint64_t last_data_line_ = 0;
  std::uint64_t lone_rows_ = 0;
  bool has_had_total_ = false;
  bool follows_total_ = false;
  /// Formulas over the rows above are then a running balance.
  bool has_formulas_in_data_ = false;
  /// Of the first row. The first group's subtotal may repeat it.
  std::string first_label_;
  /// The first row, if it is called a total.
  HeldRows first_if_total_;

  /// For `appends_tables`: the cells of the latest row that may be a header, and the most that a row of data has had.
  std::vector<std::string> next_names_;
  std::size_t widest_ = 0;

  HeldRows waiting_;
  std::vector<Waiting> kinds_;
  std::size_t released_ = 0;
  std::size_t given_ = 0;
  const Row* latest_ = nullptr;
};

}  // namespace rowtree::table
