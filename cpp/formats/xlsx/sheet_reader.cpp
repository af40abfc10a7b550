// Speed: hot
#include "formats/xlsx/sheet_reader.h"

#include <algorithm>
#include <cstring>
#include <utility>

#include "base/hints.h"
#include "base/text.h"
#include "formats/sheet/range.h"
#include "formats/sheet/stored_number.h"
#include "formats/xlsx/escapes.h"
#include "formats/xlsx/parts.h"
#include "formats/xml/syntax.h"

namespace rowtree::xlsx {
namespace {

using sheet::small_number;
using sheet::XmlPart;
using Kind = sheet::StoredCell::Kind;

/// No sum of a column's rows is longer, and no sheet has more shared formulas.
constexpr std::size_t kLongestFormula = 8192;
constexpr std::size_t kMostSharedFormulas = std::size_t{1} << 22U;
/// A plain cell's start tag is shorter, with the tags that follow it.
constexpr std::ptrdiff_t kPlainTagBytes = 64;

/// The names that matter in a sheet's hot loop have one letter. 0 for any other.
char letter_of(const xml::Name& name) {
  return name.qualified.size() == name.local_start + 1 ? name.qualified.back() : '\0';
}

template <std::size_t Size>
ROWTREE_INLINE bool skip(const char*& at, const char (&text)[Size]) {  // NOLINT(*-c-arrays)
  if (std::memcmp(at, text, Size - 1) != 0) return false;
  at += Size - 1;
  return true;
}

/// After the start of `<col>`.
ROWTREE_COLD void read_columns(const XmlPart& part, sheet::Grid& grid) {
  const std::size_t first = std::max<std::size_t>(part.number("min", 1), 1);
  if (part.flag("hidden") || part.attribute("width") == "0")
    grid.hide_columns(first - 1, std::max(part.number("max", first), first) - first + 1);
}

}  // namespace

ROWTREE_COLD SheetReader::SheetReader(const sheet::Book& book, std::string path, const sheet::Strings& strings,
                                      sheet::Grid& grid)
    : book_(&book),
      path_(std::move(path)),
      strings_(&strings),
      grid_(&grid),
      part_(book, path_),
      reads_plain_cells_(book.limits().max_depth > kValue + 1 && book.limits().max_attributes >= 3 &&
                         std::cmp_greater_equal(book.limits().max_record_bytes, kPlainTagBytes)) {}

Status SheetReader::next() {
  return part_.guarded([this] { return read_events(); });
}

ROWTREE_APART Status SheetReader::read_events() {
  xml::Reader& xml = part_.xml();
  if (next_row_) {
    begin_row(*std::exchange(next_row_, {}));
    read_plain_cells();
  }
  for (;;) {
    const xml::Event event = xml.next();
    if (event == xml::Event::start) {
      if (!alternatives_.hides_start(xml) && start_element()) return Status::row;
    } else if (event == xml::Event::end) {
      if (!alternatives_.hides_end(xml) && end_element()) return Status::row;
    } else if (event != xml::Event::text) {
      return part_.stop_for(event);
    } else if (run_start_) {
      grid_->append(xml.text(), cell_.column);
    } else if (is_in_formula_) {
      formula_ += xml.text().substr(0, kLongestFormula - formula_.size());
    }
  }
}

ROWTREE_INLINE bool SheetReader::start_element() {
  const xml::Reader& xml = part_.xml();
  if (depth_ == kValue) {
    if (starts_string_text(xml, string_depth_)) run_start_ = grid_->text().size();
    return false;
  }
  if (depth_ < kRow) return start_outer_element();
  if (alternatives_.depth(xml) != depth_ + 1) return false;
  const char letter = letter_of(xml.name());
  if (depth_ == kRow) {
    if (letter == 'c') start_cell();
  } else if (letter == 'v') {
    // A cell may have both, and then its string counts.
    if (has_inline_string_) return false;
    grid_->text().truncate(cell_start_);
    run_start_ = cell_start_;
    cell_.has_value = true;
  } else if (letter == 'f') {
    start_formula();
  } else if (xml.name().local() == "is") {
    grid_->text().truncate(cell_start_);
    cell_.kind = Kind::string;
    cell_.has_value = has_inline_string_ = true;
    depth_ = kValue;
    string_depth_ = xml.depth();
  }
  return false;
}

ROWTREE_APART bool SheetReader::start_outer_element() {
  const std::string_view name = part_.name();
  if (depth_ == kWorksheet && name == "col" && part_.parent() == "cols") read_columns(part_, *grid_);
  if (alternatives_.depth(part_.xml()) != depth_ + 1) return false;
  if (depth_ < kSheetData) {
    if (name == (depth_ == kWorksheet ? "sheetData" : "worksheet")) ++depth_;
    if (depth_ == 0) sheet::fail_damaged({"in a sheet's place it holds a ", excerpt(name)});
    return false;
  }
  if (name != "row") return false;
  depth_ = kRow;
  RowStart start;
  for (const xml::Attribute& attribute : part_.xml().attributes()) {
    const std::string_view its_name = attribute.name.qualified;
    if (letter_of(attribute.name) == 'r') start.line = small_number(attribute.value, 0);
    if (its_name == "hidden" ? part_.flag("hidden") : its_name == "ht" && attribute.value == "0")
      start.is_hidden = true;
  }
  if (start.line == 0 || start.line != last_line_) {
    if (grid_->row().filled > 0 && last_line_ != 0) {
      next_row_ = start;
      return true;
    }
    begin_row(start);
  }
  read_plain_cells();
  return false;
}

ROWTREE_INLINE bool SheetReader::end_element() {
  if (run_start_ && holds_text()) decode_escapes(grid_->text(), *run_start_);
  run_start_.reset();
  if (is_in_formula_) end_formula();
  if (alternatives_.depth(part_.xml()) >= depth_) return false;
  const std::size_t ended = depth_--;
  if (ended == kCell) {
    end_cell();
    read_plain_cells();
  }
  if (ended == kRow) last_line_ = grid_->row().line;
  return ended == kSheetData && std::exchange(last_line_, 0) != 0 && grid_->row().filled > 0;
}

void SheetReader::begin_row(RowStart start) {
  is_line_assumed_ = start.line == 0;
  grid_->begin_row(is_line_assumed_ ? last_line_ + 1 : start.line, start.is_hidden);
  next_column_ = 0;
}

ROWTREE_INLINE void SheetReader::begin_cell() {
  cell_ = {.format = book_->formats.of_style(0), .column = next_column_};
  cell_start_ = grid_->text().size();
  is_shared_string_ = has_inline_string_ = false;
}

void SheetReader::start_cell() {
  depth_ = kCell;
  begin_cell();
  for (const xml::Attribute& attribute : part_.xml().attributes()) {
    const char letter = letter_of(attribute.name);
    if (letter == 'r') read_reference(attribute.value);
    if (letter == 's') cell_.format = book_->formats.of_style(small_number(attribute.value, 0));
    if (letter == 't') set_type(attribute.value);
  }
}

void SheetReader::read_reference(PaddedView reference) {
  constexpr std::size_t kMostLetters = 4;
  std::size_t column = 0;
  std::size_t at = 0;
  for (; at < std::min(reference.size(), kMostLetters) && is_letter(reference[at]); ++at)
    column = column * 26 + (static_cast<unsigned char>(reference[at]) & 31U);
  if (column > 0)
    cell_.column = column - 1;
  else if (!reference.empty())
    grid_->fail_damaged(cell_.column, {"has the invalid reference ", excerpt(reference)});
  if (std::exchange(is_line_assumed_, false))
    grid_->move_row(std::max<std::size_t>(grid_->row().line, small_number(reference.substr(at), 0)));
}

/// ECMA-376 part 1, 18.18.11. "str" is a formula's text, and "inlineStr" the cell's own.
ROWTREE_INLINE void SheetReader::set_type(std::string_view type) {
  const char letter = type.size() == 1 ? type.front() : '\0';
  is_shared_string_ = letter == 's';
  if (is_shared_string_ || type.size() > 1) cell_.kind = Kind::string;
  if (letter == 'b') cell_.kind = Kind::boolean;
  if (letter == 'e') cell_.kind = Kind::error;
  if (letter == 'd') cell_.kind = Kind::iso_date;
}

void SheetReader::start_formula() {
  cell_.has_formula = is_in_formula_ = true;
  formula_.clear();
  shared_formula_ = part_.number("si", kMostSharedFormulas);
}

void SheetReader::end_formula() {
  is_in_formula_ = false;
  if (formula_.empty()) {
    cell_.is_total = shared_formula_ < shared_totals_.size() && shared_totals_[shared_formula_];
    return;
  }
  cell_.is_total = sheet::sums_rows_above(formula_, sheet::Notation::a1, grid_->row().line, cell_.column);
  if (!cell_.is_total || shared_formula_ >= kMostSharedFormulas) return;
  shared_totals_.resize(std::max(shared_totals_.size(), shared_formula_ + 1));
  shared_totals_[shared_formula_] = true;
}

ROWTREE_INLINE void SheetReader::end_cell() {
  next_column_ = cell_.column + 1;
  if (!cell_.has_value && !cell_.has_formula) return;
  Buffer& text = grid_->text();
  if (is_shared_string_ && !has_inline_string_) {
    const PaddedView stored = text.view().slice(cell_start_, text.size() - cell_start_);
    cell_.has_value = !stored.empty();
    if (cell_.has_value) {
      const bool is_bare = is_digit(stored.front()) && is_digit(stored.back());
      const std::size_t index = small_number(is_bare ? std::string_view(stored) : trimmed(stored), SIZE_MAX);
      if (index >= strings_->size())
        grid_->fail_damaged(cell_.column, {"refers to the shared string ", excerpt(stored), ", which is missing"});
      text.truncate(cell_start_);
      grid_->append((*strings_)[index], cell_.column);
    }
  }
  grid_->put(cell_, cell_start_);
}

/// Nearly every cell is written in one way, which needs no events. Any other is left to the XML reader, and so is one
/// that the window cuts.
ROWTREE_APART void SheetReader::read_plain_cells() {
  xml::Reader& xml = part_.xml();
  if (!reads_plain_cells_ || is_line_assumed_ || xml.depth() != kRow) return;
  const PaddedView rest = xml.unread();
  const char* const end = rest.data() + rest.size();
  const char* at = rest.data();
  while (const char* const next = read_plain_cell(at, end)) {
    at = next;
    end_cell();
  }
  xml.skip_to(at, at);
}

/// `<c r="B2" s="1" t="s">`, with any of those attributes, and then a `<v>` or a bare `<is><t>`. Null for any other.
ROWTREE_INLINE const char* SheetReader::read_plain_cell(const char* at, const char* end) {
  constexpr std::ptrdiff_t kLongestValue = 10;
  if (end - at < kPlainTagBytes || !skip(at, "<c")) return nullptr;
  begin_cell();
  if (skip(at, " r=\"")) {
    std::size_t column = 0;
    const char* const reference = at;
    for (; at - reference < 3 && is_letter(*at); ++at) column = column * 26 + (static_cast<unsigned char>(*at) & 31U);
    while (at - reference < kLongestValue && is_digit(*at)) ++at;
    if (column == 0 || *at++ != '"') return nullptr;
    cell_.column = column - 1;
  }
  if (skip(at, " s=\"")) {
    std::size_t style = 0;
    for (const char* const digits = at; at - digits < 6 && is_digit(*at); ++at)
      style = style * 10 + static_cast<std::size_t>(*at - '0');
    if (*at++ != '"') return nullptr;
    cell_.format = book_->formats.of_style(style);
  }
  if (skip(at, " t=\"")) {
    const char* const type = at;
    while (at - type < kLongestValue && is_letter(*at)) ++at;
    set_type({type, at});
    if (*at++ != '"') return nullptr;
  }
  if (skip(at, "/>")) return at;
  has_inline_string_ = skip(at, "><is><t>");
  if (!has_inline_string_ && !skip(at, "><v>")) return nullptr;
  const PaddedView value(at, xml::skip_plain_text(at, end));
  at += value.size();
  if (!(has_inline_string_ ? skip(at, "</t></is></c>") : skip(at, "</v></c>")) || at > end) return nullptr;
  grid_->append(value, cell_.column);
  cell_.has_value = true;
  if (has_inline_string_) cell_.kind = Kind::string;
  if (holds_text()) decode_escapes(grid_->text(), cell_start_);
  return at;
}

ROWTREE_COLD Status SheetReader::look_ahead() {
  if (!ahead_) ahead_ = std::make_unique<XmlPart>(*book_, path_);
  if (ahead_->guarded([this] { return read_ahead(); }) == Status::need_input) return Status::need_input;
  ahead_.reset();
  return Status::end;
}

ROWTREE_COLD Status SheetReader::read_ahead() {
  for (;;) {
    if (is_skipping_ahead_ && !ahead_->skip_content()) return ahead_->stop_for(xml::Event::need_input);
    is_skipping_ahead_ = false;
    const xml::Event event = ahead_->xml().next();
    if (event == xml::Event::need_input || event == xml::Event::done) return ahead_->stop_for(event);
    if (event != xml::Event::start) continue;
    const std::string_view name = ahead_->name();
    is_skipping_ahead_ = name == "sheetData" && !ahead_->xml().is_empty_element();
    if (name == "col" && ahead_->parent() == "cols") read_columns(*ahead_, *grid_);
    if (name != "mergeCell") continue;
    if (const std::optional<sheet::Range> range = sheet::read_range(ahead_->attribute("ref"))) grid_->merge(*range);
  }
}

}  // namespace rowtree::xlsx
