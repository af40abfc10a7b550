// Cuts CSV text into rows and cells.
//
// A row stays in the input's window until it is complete, and its cells are views of it. When the window runs out,
// the scanner keeps its state and its place in the row, so small chunks cause no rescanning. Most rows of most files
// come from a `RowBatch`; this state machine takes the others, and those at a window's end.
//
//   line_start ─▶ comment ─▶ (next line)
//        └─────▶ plain ── quote at a cell's start ─▶ quoted ─▶ closed
//                  ▲ └─ line ending ─▶ row_end ◀─ line ending ──┤
//                  └───────────── delimiter, or stray text ─────┘
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string_view>
#include <utility>
#include <vector>

#include "base/buffer.h"
#include "base/input.h"
#include "base/limits.h"
#include "formats/csv/dialect.h"
#include "formats/csv/row_batch.h"
#include "pipeline/row_source.h"

namespace rowtree::csv {

using table::Row;

class Scanner {
 public:
  /// `dialect` has its delimiter. `line` is the number of the window's first line. Each row is put in `row`.
  Scanner(Input& input, Dialect dialect, const Limits& limits, Row& row, std::uint64_t line = 1);

  /// Skips blank lines and comments.
  Status next();

  /// The cells that an unfinished row has so far.
  [[nodiscard]] std::size_t open_cells() const { return cell_count_ + 1; }
  /// Empty until a line has ended.
  [[nodiscard]] std::string_view first_ending() const { return first_ending_; }
  /// The CR or LF that has ended a row, though a rare ending such as a form feed ended the first. Else empty.
  [[nodiscard]] std::string_view rival_ending() const { return rival_ending_; }
  /// The file ends in Ctrl-Z, which is no part of a row.
  [[nodiscard]] bool has_end_mark() const { return has_end_mark_; }
  /// Whether, since the last call, a row may have held a quote that encloses no cell.
  bool take_inner_quotes() { return std::exchange(may_have_inner_quotes_, false); }
  [[nodiscard]] std::uint64_t comments() const { return comments_; }

 private:
  enum class State : std::uint8_t { line_start, comment, plain, quoted, closed, row_end, comment_end };
  /// Whether a token stands at a place. The window may end before that is known.
  enum class Match : std::uint8_t { no, yes, unknown };

  bool cut_batch();
  /// True if the line is a row to hand out.
  bool take_from_batch();
  Status scan_row();

  // Each advances `at_` and `state_`, and returns false when it needs more input.
  bool scan_line_start();
  bool scan_comment();
  bool scan_plain();
  bool scan_quoted();
  bool scan_closed();
  bool give_up_quote();

  /// Deals with a byte that `scan_plain` stopped at and that is no simple delimiter.
  Match take_in_plain(const char* at);
  /// Deals with a line ending at `at`, if there is one.
  Match take_ending(const char* at);
  Match take_unusual_ending(const char* at);
  [[nodiscard]] Match match(const char* at, std::string_view token) const;
  [[nodiscard]] std::uint64_t plain_specials(const char* block) const;
  [[nodiscard]] bool opens_cell(const char* quote) const;
  void count_line_break(const char* at);

  void make_room_for_block();
  void add_plain_cell(const char* end);
  void add_quoted_cell();

  void take_window();
  void wait_for_input();
  /// Moves past the row or comment. True if it is a row to hand out.
  bool finish_line();
  void unescape_cells();
  void unescape_quoted(std::span<PaddedView> cells);

  [[nodiscard]] Position position_of(const char* place) const;
  void check_columns() const;
  [[noreturn]] void fail_too_wide(Position position) const;
  [[noreturn]] void fail_too_long() const;

  Input* input_;
  Dialect dialect_;
  std::size_t max_record_bytes_;
  std::size_t max_columns_;
  /// The delimiter if it is one byte and cells are not trimmed, else no byte's value.
  int simple_delimiter_;
  /// First bytes, for the vector tests. A token that is off repeats another's.
  simd::Bytes delimiter_start_;
  simd::Bytes quote_start_;
  simd::Bytes escape_start_;

  std::string_view first_ending_;
  std::string_view rival_ending_;
  /// Only CRLF, CR and LF end rows: the usual case, once the first line has shown it.
  bool has_usual_endings_ = false;
  bool can_batch_;
  bool has_end_mark_ = false;
  bool may_have_inner_quotes_ = false;
  std::uint64_t comments_ = 0;

  // The line being scanned. `end_` is the window's end, or just past the longest row allowed.
  State state_ = State::line_start;
  const char* start_ = nullptr;
  const char* end_ = nullptr;
  bool is_last_window_ = false;
  bool is_too_long_ = false;
  const char* at_ = nullptr;
  const char* cell_start_ = nullptr;
  /// A quoted cell's closing quote, and then the line's ending.
  const char* mark_ = nullptr;
  std::uint64_t line_;
  std::uint64_t inner_line_breaks_ = 0;
  std::size_t malformed_cell_ = 0;
  bool has_escapes_ = false;

  /// Longer than `cell_count_`, so that the hot loop writes without a check.
  std::vector<PaddedView> cells_;
  std::size_t cell_count_ = 0;
  /// The cells of this row that may hold escapes.
  std::vector<std::size_t> escaped_cells_;
  Buffer unescaped_;
  RowBatch batch_;
  /// What is left of the batch, and the index of its next cell.
  std::span<const RowBatch::Line> batch_lines_;
  std::size_t batch_cell_ = 0;
  Row& row_;
};

}  // namespace rowtree::csv
