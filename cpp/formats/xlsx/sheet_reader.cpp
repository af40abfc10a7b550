// Speed: hot
#include "formats/xlsx/sheet_reader.h"

#include <algorithm>
#include <utility>

#include "base/error.h"
#include "base/name_table.h"
#include "base/text.h"
#include "formats/xlsx/escapes.h"
#include "formats/xlsx/parts.h"
#include "formats/xlsx/stored_number.h"
#include "formats/xml/reader_inline.h"

namespace rowtree::xlsx {
namespace {

using Kind = StoredCell::Kind;

/// Excel's sheets end at row 1,048,576, and LibreOffice's largest here.
constexpr std::uint64_t kMostLines = std::uint64_t{1} << 24U;

/// The names that matter in a sheet's hot loop have one letter. 0 for any other.
char letter_of(const xml::Name& name) {
  return name.qualified.size() == name.local_start + 1 ? name.qualified.back() : '\0';
}

Kind kind_of(std::string_view type) {
  // "str" is a formula's text, and "inlineStr" the cell's own.
  if (type.size() != 1) return type.empty() ? Kind::number : Kind::string;
  switch (type.front()) {
    case 's':
      return Kind::shared_string;
    case 'b':
      return Kind::boolean;
    case 'e':
      return Kind::error;
    case 'd':
      return Kind::iso_date;
    default:
      return Kind::number;
  }
}

}  // namespace

SheetReader::SheetReader(xml::Reader& xml, CellValues values, const Limits& limits, std::size_t least_width)
    : xml_(&xml), values_(std::move(values)), limits_(&limits), least_width_(least_width) {
  text_.reserve(0);
}

Status SheetReader::next() {
  for (;;) {
    const xml::Event event = xml_->next_inline();
    if (event == xml::Event::start) {
      start_element();
    } else if (event == xml::Event::text) {
      if (run_start_) take_text();
    } else if (event == xml::Event::end) {
      if (run_start_ && cell_.kind == Kind::string) decode_escapes(text_, *run_start_);
      run_start_.reset();
      if (xml_->depth() >= depth_) continue;
      const std::size_t ended = depth_--;
      if (ended == kCell) end_cell();
      if (ended != kRow) continue;
      last_line_ = std::max(last_line_, cell_.line);
      if (extents_.empty()) continue;
      finish_row();
      return Status::row;
    } else {
      return event == xml::Event::done ? Status::end : Status::need_input;
    }
  }
}

[[gnu::always_inline]] inline void SheetReader::start_element() {
  if (depth_ == kValue) {
    if (starts_string_text(*xml_, kValue)) run_start_ = text_.size();
    return;
  }
  if (xml_->depth() != depth_ + 1) return;
  const char letter = letter_of(xml_->name());
  if (depth_ < kRow) {
    start_outer_element();
  } else if (depth_ == kRow) {
    if (letter == 'c') start_cell();
  } else if (letter == 'v') {
    // A cell may have both, and then its string counts.
    if (has_inline_string_) return;
    text_.truncate(cell_start_);
    run_start_ = cell_start_;
    cell_.has_value = true;
  } else if (letter == 'f') {
    cell_.has_formula = true;
  } else if (xml_->name().local() == "is") {
    text_.truncate(cell_start_);
    cell_.kind = Kind::string;
    cell_.has_value = has_inline_string_ = true;
    depth_ = kValue;
  }
}

[[gnu::noinline]] void SheetReader::start_outer_element() {
  const std::string_view name = xml_->name().local();
  if (depth_ == kSheetData) {
    if (name == "row") start_row();
  } else if (name == (depth_ == kWorksheet ? "sheetData" : "worksheet")) {
    ++depth_;
  } else if (depth_ == 0) {
    fail("XLSX_DAMAGED", {}, {"the workbook is damaged: in a sheet's place it holds a ", excerpt(name)});
  }
}

void SheetReader::start_row() {
  depth_ = kRow;
  text_.clear();
  extents_.clear();
  types_.clear();
  next_column_ = 0;
  std::size_t line = 0;
  for (const xml::Attribute& attribute : xml_->attributes()) {
    if (letter_of(attribute.name) == 'r') line = small_number(attribute.value, 0);
  }
  is_line_assumed_ = line == 0;
  cell_.line = is_line_assumed_ ? last_line_ + 1 : line;
}

[[gnu::always_inline]] inline void SheetReader::start_cell() {
  depth_ = kCell;
  cell_ = {.column = next_column_, .line = cell_.line};
  cell_start_ = text_.size();
  has_inline_string_ = false;
  for (const xml::Attribute& attribute : xml_->attributes()) {
    const char letter = letter_of(attribute.name);
    if (letter == 'r') read_reference(attribute.value);
    if (letter == 's') cell_.style = small_number(attribute.value, 0);
    if (letter == 't') cell_.kind = kind_of(attribute.value);
  }
  next_column_ = cell_.column + 1;
}

[[gnu::always_inline]] inline void SheetReader::read_reference(PaddedView reference) {
  constexpr std::size_t kMostLetters = 4;
  std::size_t column = 0;
  std::size_t at = 0;
  for (; at < std::min(reference.size(), kMostLetters) && is_letter(reference[at]); ++at)
    column = column * 26 + (static_cast<unsigned char>(reference[at]) & 31U);
  if (column > 0)
    cell_.column = column - 1;
  else if (!reference.empty())
    values_.fail_damaged(cell_, {"calls itself ", excerpt(reference)});
  if (std::exchange(is_line_assumed_, false))
    cell_.line = std::max<std::uint64_t>(cell_.line, small_number(reference.substr(at), 0));
}

[[gnu::always_inline]] inline void SheetReader::take_text() {
  const PaddedView text = xml_->text();
  if (text_.size() + text.size() > limits_->max_record_bytes) refuse_size();
  text_.commit(copy_short(text_.reserve(text.size()), text));
}

[[gnu::always_inline]] inline void SheetReader::end_cell() {
  if (!cell_.has_value && !cell_.has_formula) return;
  const table::CellType type = values_.convert(cell_, text_, cell_start_);
  if (text_.size() == cell_start_) return;
  if (text_.size() > limits_->max_record_bytes) refuse_size();
  const Extent extent{cell_start_, text_.size() - cell_start_};
  const std::size_t column = cell_.column;
  if (column >= kMostColumns || cell_.line > kMostLines) values_.fail_damaged(cell_, {"lies beyond a sheet's edge"});
  if (cell_.line <= last_line_) values_.fail_damaged(cell_, {"is stored after row ", last_line_});
  if (column == extents_.size()) [[likely]] {
    extents_.push_back(extent);
    types_.push_back(type);
    return;
  }
  extents_.resize(std::max(extents_.size(), column + 1));
  types_.resize(extents_.size());
  if (extents_[column].size > 0) values_.fail_damaged(cell_, {"has two values"});
  extents_[column] = extent;
  types_[column] = type;
}

[[gnu::noinline]] void SheetReader::finish_row() {
  const std::size_t width = std::max(extents_.size(), least_width_);
  if (width > limits_->max_columns) {
    fail("LIMIT_COLUMNS", {.line = cell_.line}, {"the row has more than ", limits_->max_columns, " cells"},
         {Remedy("maxColumns", "raises the limit")});
  }
  extents_.resize(width);
  types_.resize(width);
  cells_.resize(width);
  for (std::size_t at = 0; at < width; ++at) cells_[at] = text_.view().slice(extents_[at].start, extents_[at].size);
  row_ = {.cells = cells_, .types = types_, .most_bytes = text_.size(), .line = cell_.line};
}

void SheetReader::refuse_size() const {
  fail("LIMIT_RECORD_BYTES", {.line = cell_.line},
       {"at ", values_.place(cell_), " the row is longer than ", limits_->max_record_bytes, " bytes"},
       {Remedy("maxRecordBytes", "raises the limit")});
}

}  // namespace rowtree::xlsx
