// Speed: warm
#include "formats/csv/scanner.h"

#include <algorithm>
#include <array>
#include <bit>
#include <utility>

#include "base/hints.h"
#include "base/rewrite.h"
#include "base/utf8.h"

namespace rowtree::csv {
namespace {

using simd::Bytes;

constexpr std::ptrdiff_t kBlock = 64;
/// CRLF comes before CR, and the rare ones last.
constexpr std::array<std::string_view, 7> kEndings{"\r\n", "\r", "\n", "\f", "\u0085", "\u2028", "\u2029"};

bool is_line_break(char byte) { return byte == '\n' || byte == '\r'; }
bool is_space(char byte) { return byte == ' ' || byte == '\t'; }

simd::Lanes line_breaks(Bytes bytes) { return (bytes == '\n') | (bytes == '\r'); }
simd::Lanes rare_ending_starts(Bytes bytes) { return (bytes == '\f') | (bytes == 0xC2) | (bytes == 0xE2); }

Bytes start_of(std::string_view token) {
  return simd::splat(token.empty() ? '\n' : static_cast<std::uint8_t>(token[0]));
}

/// Spaces only. Tabs count as spaces unless they part cells.
bool is_blank(const Row& row) {
  if (!row.text.empty() && !is_space(row.text[0])) return false;
  return row.text.find_first_not_of(row.cells.size() == 1 ? " \t" : " ") == std::string_view::npos;
}

}  // namespace

Scanner::Scanner(Input& input, Dialect dialect, const Limits& limits, Row& row, std::uint64_t line)
    : input_(&input),
      dialect_(std::move(dialect)),
      max_record_bytes_(limits.max_record_bytes),
      max_columns_(limits.max_columns),
      simple_delimiter_(dialect_.delimiter.size() == 1 && !dialect_.trim ? dialect_.delimiter[0] : 0x100),
      delimiter_start_(start_of(dialect_.delimiter)),
      quote_start_(start_of(dialect_.quote)),
      escape_start_(start_of(dialect_.escape)),
      can_batch_(RowBatch::can_read(dialect_)),
      line_(line),
      batch_(dialect_),
      row_(row) {
  if (dialect_.line_ending == LineEnding::given) first_ending_ = *std::ranges::find(kEndings, dialect_.given_ending);
  make_room_for_block();
}

// Tokens

inline Scanner::Match Scanner::match(const char* at, std::string_view token) const {
  for (const char byte : token) {
    if (at == end_) return is_last_window_ ? Match::no : Match::unknown;
    if (*at++ != byte) return Match::no;
  }
  return token.empty() ? Match::no : Match::yes;
}

inline void Scanner::count_line_break(const char* at) {
  if (*at == '\r' || (*at == '\n' && (at == start_ || at[-1] != '\r'))) ++inner_line_breaks_;
}

inline Scanner::Match Scanner::take_ending(const char* at) {
  if (!has_usual_endings_) [[unlikely]]
    return take_unusual_ending(at);
  if (!is_line_break(*at)) return Match::no;
  const Match line_feed = *at == '\r' ? match(at + 1, "\n") : Match::no;
  if (line_feed == Match::unknown) return Match::unknown;
  mark_ = at;
  at_ = at + (line_feed == Match::yes ? 2 : 1);
  return Match::yes;
}

Scanner::Match Scanner::take_unusual_ending(const char* at) {
  const bool may_mix = dialect_.line_ending == LineEnding::mixed;
  for (const std::string_view ending : kEndings) {
    const bool is_usual = is_line_break(ending[0]);
    if (!first_ending_.empty() && ending != first_ending_ && !(may_mix && is_usual)) continue;
    const Match found = match(at, ending);
    if (found == Match::no) continue;
    if (found == Match::unknown) return found;
    if (first_ending_.empty()) first_ending_ = ending;
    has_usual_endings_ = may_mix && is_line_break(first_ending_[0]);
    if (is_usual && !is_line_break(first_ending_[0])) rival_ending_ = ending;
    // An editor shows a CR and the LF that ends the row as one break.
    if (ending == "\n" && at > start_ && at[-1] == '\r') --inner_line_breaks_;
    mark_ = at;
    at_ = at + ending.size();
    return found;
  }
  count_line_break(at);
  return Match::no;
}

// Cells

inline void Scanner::make_room_for_block() {
  if (cells_.size() > cell_count_ + kBlock + 1) [[likely]]
    return;
  check_columns();
  cells_.resize(2 * (cell_count_ + kBlock + 1));
}

inline void Scanner::add_plain_cell(const char* end) {
  const char* begin = cell_start_;
  if (dialect_.trim) {
    while (begin < end && is_space(*begin)) ++begin;
    while (begin < end && is_space(end[-1])) --end;
    // Spaces that align columns count as one delimiter. A blank line still has its one cell.
    if (begin == end && dialect_.delimiter == " " && (cell_count_ > 0 || (end < end_ && *end == ' '))) return;
  }
  cells_[cell_count_++] = PaddedView(begin, end);
}

inline void Scanner::add_quoted_cell() {
  make_room_for_block();
  if (has_escapes_) escaped_cells_.push_back(cell_count_);
  cells_[cell_count_++] = PaddedView(cell_start_ + dialect_.quote.size(), mark_);
}

inline bool Scanner::opens_cell(const char* quote) const {
  while (dialect_.trim && quote > cell_start_ && is_space(quote[-1])) --quote;
  return quote == cell_start_ || (cell_start_ == start_ && std::string_view(start_, quote) == table::kByteOrderMark);
}

// States. An engine optimises a whole function once part of it is hot, so each stays a function of its own.

inline bool Scanner::scan_line_start() {
  if (at_ == end_) return false;
  const Match comment = match(at_, dialect_.comment);
  if (comment == Match::unknown) return false;
  state_ = comment == Match::yes ? State::comment : State::plain;
  return true;
}

bool Scanner::scan_comment() {
  const auto may_end = [](Bytes bytes) { return line_breaks(bytes) | rare_ending_starts(bytes); };
  for (; (at_ = simd::find(at_, end_, may_end)) < end_; ++at_) {
    const Match ending = take_ending(at_);
    if (ending == Match::unknown) return false;
    if (ending == Match::no) continue;
    state_ = State::comment_end;
    return true;
  }
  if (!is_last_window_) return false;
  mark_ = end_;
  state_ = State::comment_end;
  return true;
}

inline std::uint64_t Scanner::plain_specials(const char* block) const {
  std::uint64_t specials = simd::bitmask64(block, [delimiter = delimiter_start_, quote = quote_start_](Bytes bytes) {
    return (bytes == delimiter) | (bytes == quote) | line_breaks(bytes);
  });
  if (!has_usual_endings_) [[unlikely]]
    specials |= simd::bitmask64(block, rare_ending_starts);
  return end_ - block < kBlock ? specials & ((std::uint64_t{1} << (end_ - block)) - 1) : specials;
}

inline Scanner::Match Scanner::take_in_plain(const char* at) {
  Match found = match(at, dialect_.delimiter);
  if (found == Match::yes) {
    add_plain_cell(at);
    cell_start_ = at_ = at + dialect_.delimiter.size();
    return found;
  }
  if (found == Match::no) found = take_ending(at);
  if (found == Match::yes) {
    add_plain_cell(at);
    state_ = State::row_end;
    return found;
  }
  if (found == Match::no && opens_cell(at)) found = match(at, dialect_.quote);
  if (found == Match::yes) {
    cell_start_ = at;
    at_ = at + dialect_.quote.size();
    has_escapes_ = false;
    state_ = State::quoted;
  }
  if (found == Match::unknown) at_ = at;
  return found;
}

ROWTREE_APART bool Scanner::scan_plain() {
  const int simple_delimiter = simple_delimiter_;
  for (const char* block = at_; block < end_; block += kBlock) {
    make_room_for_block();
    for (std::uint64_t specials = plain_specials(block); specials != 0; specials &= specials - 1) {
      // The hot loop: a run of unquoted cells, with its state in registers.
      const char* at = block + std::countr_zero(specials);
      const char* cell_start = cell_start_;
      PaddedView* cell = cells_.data() + cell_count_;
      while (*at == simple_delimiter) {
        *cell++ = PaddedView(cell_start, at);
        cell_start = at + 1;
        specials &= specials - 1;
        if (specials == 0) break;
        at = block + std::countr_zero(specials);
      }
      cell_start_ = cell_start;
      cell_count_ = static_cast<std::size_t>(cell - cells_.data());
      if (specials == 0) break;
      // Part of a long delimiter that was just taken.
      if (at < cell_start_) continue;
      if (take_in_plain(at) == Match::unknown) return false;
      if (state_ != State::plain) return true;
    }
  }
  at_ = end_;
  if (!is_last_window_) return false;
  make_room_for_block();
  add_plain_cell(end_);
  mark_ = end_;
  state_ = State::row_end;
  return true;
}

ROWTREE_APART bool Scanner::scan_quoted() {
  const auto is_special = [quote = quote_start_, escape = escape_start_](Bytes bytes) {
    return (bytes == quote) | (bytes == escape) | line_breaks(bytes);
  };
  const std::string_view quote = dialect_.quote;
  const std::string_view escape = dialect_.escape;
  for (const char* at = at_; (at_ = at = simd::find(at, end_, is_special)) < end_;) {
    // The window holds whole characters, so the quote or escape at `at` is there in full.
    if (match(at, escape) == Match::yes) {
      const char* following = at + escape.size();
      if (following == end_ && !is_last_window_) return false;
      if (match(following, quote) == Match::yes || match(following, escape) == Match::yes) {
        has_escapes_ = true;
        at = following + utf8::sequence_length(*following);
        continue;
      }
    }
    if (match(at, quote) == Match::yes) {
      mark_ = at;
      at_ = at + quote.size();
      state_ = State::closed;
      return true;
    }
    if (!dialect_.has_multiline_cells && is_line_break(*at)) return give_up_quote();
    count_line_break(at++);
  }
  if (!is_last_window_) return false;
  if (!dialect_.has_multiline_cells) return give_up_quote();
  fail("CSV_UNCLOSED_QUOTE", position_of(cell_start_), {"the quote that opens here is never closed"},
       {Remedy("quote", Value(), "reads every quote as plain text"),
        Remedy("multilineCells", false, "confines it to its own line")});
}

/// The cell goes on as plain text, to the end of its line.
bool Scanner::give_up_quote() {
  if (malformed_cell_ == 0) malformed_cell_ = cell_count_ + 1;
  state_ = State::plain;
  return true;
}

ROWTREE_APART bool Scanner::scan_closed() {
  for (; at_ < end_; ++at_) {
    const char* const closing_quote = mark_;
    Match found = match(at_, dialect_.delimiter);
    if (found == Match::yes) {
      add_quoted_cell();
      cell_start_ = at_ += dialect_.delimiter.size();
      // Where one cell is quoted the next often is, and needs no look at a whole block.
      const bool is_quoted = match(at_, dialect_.quote) == Match::yes;
      if (is_quoted) at_ += dialect_.quote.size();
      has_escapes_ = false;
      state_ = is_quoted ? State::quoted : State::plain;
      return true;
    }
    if (found == Match::no) found = take_ending(at_);
    if (found == Match::unknown) return false;
    if (found == Match::yes) {
      const char* const ending = std::exchange(mark_, closing_quote);
      add_quoted_cell();
      mark_ = ending;
      state_ = State::row_end;
      return true;
    }
    if (is_space(*at_)) continue;
    if (malformed_cell_ == 0) malformed_cell_ = cell_count_ + 1;
    at_ += utf8::sequence_length(*at_);
    state_ = State::plain;
    return true;
  }
  if (!is_last_window_) return false;
  add_quoted_cell();
  mark_ = end_;
  state_ = State::row_end;
  return true;
}

// Rows

inline void Scanner::take_window() {
  const PaddedView window = input_->window();
  if (state_ == State::line_start) {
    at_ = cell_start_ = mark_ = window.data();
  } else if (window.data() != start_) {
    // The unfinished row has moved with its buffer.
    const auto moved = [&](const char* place) {
      return window.data() + (std::bit_cast<std::uintptr_t>(place) - std::bit_cast<std::uintptr_t>(start_));
    };
    for (PaddedView& cell : std::span(cells_).first(cell_count_)) cell = PaddedView(moved(cell.data()), cell.size());
    for (const char** place : {&at_, &cell_start_, &mark_}) *place = moved(*place);
  }
  constexpr std::size_t kLongestEnding = 8;
  const std::size_t longest = max_record_bytes_ + kLongestEnding;
  start_ = window.data();
  // Until more follows, a Ctrl-Z may be the mark with which DOS programs end a file.
  const std::size_t size = window.size() - (window.ends_with('\x1A') ? 1 : 0);
  is_too_long_ = size > longest;
  end_ = start_ + (is_too_long_ ? utf8::prefix(window, longest).size() : size);
  is_last_window_ = input_->at_end() && !is_too_long_;
  has_end_mark_ = is_last_window_ && size < window.size();
}

void Scanner::wait_for_input() {
  check_columns();
  if (is_too_long_) fail_too_long();
  if (input_->is_broken()) input_->fail_bad_byte(position_of(end_));
}

void Scanner::unescape_cells() {
  const std::string_view quote = dialect_.quote;
  const std::string_view escape = dialect_.escape;
  const auto is_special = [start = escape_start_](Bytes bytes) { return bytes == start; };
  unescaped_.clear();
  char* to = unescaped_.reserve(row_.text.size());
  for (const std::size_t index : escaped_cells_) {
    const char* from = cells_[index].data();
    const char* const end = from + cells_[index].size();
    const char* const begin = to;
    to = copy_rewriting(to, from, end, is_special, [&](const char*& special, char*& at) {
      const char* following = special + escape.size();
      if (match(special, escape) == Match::yes &&
          (match(following, quote) == Match::yes || match(following, escape) == Match::yes)) {
        special = following;
      }
      *at++ = *special++;
    });
    cells_[index] = PaddedView(begin, to);
  }
  escaped_cells_.clear();
}

ROWTREE_APART void Scanner::unescape_quoted(std::span<PaddedView> cells) {
  const auto is_quote = [quote = quote_start_](Bytes bytes) { return bytes == quote; };
  const char quote = dialect_.quote[0];
  may_have_inner_quotes_ = true;
  unescaped_.clear();
  char* to = unescaped_.reserve(row_.text.size());
  for (PaddedView& cell : cells) {
    const char* from = cell.data();
    const char* const end = from + cell.size();
    if (*end != quote) continue;
    const char* const begin = to;
    to = copy_rewriting(to, from, end, is_quote, [](const char*& pair, char*& at) {
      ++at;
      pair += 2;
    });
    cell = PaddedView(begin, to);
  }
}

inline bool Scanner::finish_line() {
  if (cell_count_ > max_columns_) check_columns();
  row_.text = PaddedView(start_, mark_);
  if (row_.text.size() > max_record_bytes_) fail_too_long();
  row_.cells = std::span(cells_.data(), std::exchange(cell_count_, 0));
  row_.line = line_;
  row_.most_bytes = row_.text.size();
  row_.byte_offset = static_cast<std::int64_t>(input_->offset());
  row_.malformed_cell = std::exchange(malformed_cell_, 0);
  if (!escaped_cells_.empty()) unescape_cells();
  line_ += 1 + std::exchange(inner_line_breaks_, 0);
  input_->consume(static_cast<std::size_t>(at_ - start_));
  if (std::exchange(state_, State::line_start) == State::row_end) return !is_blank(row_);
  ++comments_;
  return false;
}

bool Scanner::cut_batch() {
  if (!can_batch_ || !has_usual_endings_ || state_ != State::line_start) return false;
  const PaddedView window = input_->window();
  batch_lines_ = batch_.cut(window.slice(0, std::min(window.size(), max_record_bytes_)));
  batch_cell_ = 0;
  return !batch_lines_.empty();
}

ROWTREE_INLINE bool Scanner::take_from_batch() {
  const RowBatch::Line& line = batch_lines_.front();
  const std::span cells(batch_.cells() + batch_cell_, line.cells_end - batch_cell_);
  const PaddedView text(input_->window().data(), line.end);
  row_.cells = cells;
  row_.text = text;
  row_.most_bytes = text.size();
  row_.line = line_;
  row_.byte_offset = static_cast<std::int64_t>(input_->offset());
  row_.malformed_cell = 0;
  if (cells.size() > max_columns_) fail_too_wide(row_.position());
  line_ += 1 + line.inner_breaks;
  if (line.has_doubled_quotes) unescape_quoted(cells);
  // The LF of a CRLF ends an empty line, if the batch reaches that far.
  const std::size_t line_feed = line.end[0] == '\r' && line.end[1] == '\n' ? 1 : 0;
  batch_lines_ = batch_lines_.subspan(std::min(1 + line_feed, batch_lines_.size()));
  batch_cell_ = line.cells_end + line_feed;
  input_->consume(text.size() + 1 + line_feed);
  return !is_blank(row_);
}

Status Scanner::next() {
  while (!batch_lines_.empty() || cut_batch()) {
    if (batch_lines_.front().inner_breaks > 0 && !dialect_.has_multiline_cells) [[unlikely]] {
      batch_lines_ = {};
      break;
    }
    if (take_from_batch()) return Status::row;
  }
  return scan_row();
}

ROWTREE_APART Status Scanner::scan_row() {
  may_have_inner_quotes_ = true;
  take_window();
  for (;;) {
    if (state_ == State::line_start && !scan_line_start()) break;
    if (state_ == State::plain && !scan_plain()) break;
    if (state_ == State::quoted && !scan_quoted()) break;
    if (state_ == State::closed && !scan_closed()) break;
    if (state_ == State::comment && !scan_comment()) break;
    if (state_ >= State::row_end) {
      if (finish_line()) return Status::row;
      take_window();
    }
  }
  if (is_last_window_) return Status::end;
  wait_for_input();
  return Status::need_input;
}

// Faults

Position Scanner::position_of(const char* place) const {
  Position position{
      .line = line_, .column = 1, .byte_offset = static_cast<std::int64_t>(input_->offset()) + (place - start_)};
  for (const char* at = start_; at < place; ++at) {
    if (*at == '\r' || (*at == '\n' && (at == start_ || at[-1] != '\r'))) ++position.line;
    if (!utf8::is_continuation(*at)) position.column = is_line_break(*at) ? 1 : position.column + 1;
  }
  return position;
}

void Scanner::check_columns() const {
  if (cell_count_ > max_columns_) fail_too_wide(position_of(start_));
}

void Scanner::fail_too_wide(Position position) const {
  position.column = 1;
  fail("LIMIT_COLUMNS", position, {"the row has more than ", max_columns_, " cells"},
       {Remedy("maxColumns", "raises the limit")});
}

void Scanner::fail_too_long() const {
  const bool is_quoted = state_ == State::quoted;
  std::vector remedies{Remedy("maxRecordBytes", "raises the limit")};
  if (is_quoted) remedies.emplace_back("multilineCells", false, "confines a stray quote to its own line");
  fail("LIMIT_RECORD_BYTES", position_of(is_quoted ? cell_start_ : start_),
       {is_quoted ? "the quote that opens here is not closed within " : "the row is longer than ", max_record_bytes_,
        " bytes"},
       remedies);
}

}  // namespace rowtree::csv
