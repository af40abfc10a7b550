// Speed: hot
#include "formats/xlsx/sheet_writer.h"

#include <algorithm>
#include <charconv>
#include <utility>

#include "base/error.h"
#include "base/hints.h"
#include "base/name_table.h"
#include "base/rewrite.h"
#include "base/text.h"
#include "base/utf8.h"
#include "formats/json/numbers.h"
#include "formats/sheet/range.h"
#include "formats/sheet/serial.h"
#include "formats/sheet/stored_number.h"
#include "formats/xlsx/escapes.h"
#include "formats/xlsx/table_mark.h"
#include "values/moments.h"
#include "values/numbers.h"

namespace rowtree::xlsx {
namespace {

using sheet::DateSystem;
using sheet::kMostColumns;
using sheet::kSignificantDigits;
using sheet::Serial;
using table::CellType;

constexpr std::uint32_t kMostRows = 1U << 20U;
/// In UTF-16 units.
constexpr std::size_t kLongestText = 32'767;
constexpr std::size_t kMeasuredBytes = 1U << 18U;
/// More than the tags of any cell.
constexpr std::size_t kTagBytes = 128;
/// The General format turns longer numbers into 1.23E+11.
constexpr std::size_t kLongestGeneral = 11;
constexpr std::size_t kMostDecimalsShown = 30;
/// 1 March 1900. Spreadsheets disagree on the days before it, or have none.
constexpr std::int64_t kFirstSureDay = 61;

/// A double may hold a 16th digit, but a spreadsheet shows 0 for it: in a fraction that is noise, in an ID it is not.
bool fits_cell(std::string_view number) {
  if (number.size() <= kSignificantDigits) return true;
  const std::string_view whole = number.substr(0, number.find('.'));
  const std::size_t first = whole.find_first_not_of('-');
  const std::size_t last = whole.find_last_not_of('0');
  return table::fits_double(number) && (last == std::string_view::npos || last < first + kSignificantDigits);
}

}  // namespace

void SheetWriter::Snippet::assign(std::string_view from) {
  ROWTREE_ASSERT(from.size() <= text.size());
  size = from.size();
  std::ranges::copy(from, text.data());
}

ROWTREE_INLINE void SheetWriter::Snippet::copy_to(char*& to) const {
  simd::store(to, simd::load(text.data()));
  to += size;
}

ROWTREE_COLD SheetWriter::SheetWriter(Buffer& out, std::string name, std::span<const PaddedView> headings,
                                      CellStyles& styles, Diagnostics diagnostics)
    : part_(&out),
      name_(std::move(name)),
      headings_(headings),
      styles_(&styles),
      diagnostics_(diagnostics),
      xml_(out, {}, diagnostics.counts().characters_removed),
      columns_(headings.size()) {
  if (headings.size() > kMostColumns) {
    fail("XLSX_TOO_LARGE", {}, {"the table has ", headings.size(), " columns, and a sheet holds ", kMostColumns},
         {Remedy("to", "csv", "has no such limit, for a file named .csv")});
  }
  for (std::size_t at = 0; at < columns_.size(); ++at)
    columns_[at].start.assign(concat({"<c r=\"", column_letters(at)}));
  if (!headings.empty()) write_cells({.cells = headings}, true);
}

bool SheetWriter::is_full() const { return line_ == kMostRows || bytes_ >= kMostSheetBytes; }

void SheetWriter::write(const table::Row& row) {
  ROWTREE_ASSERT(!is_full());
  source_line_ = row.line;
  write_cells(row, false);
  if (out_ == &first_rows_ && first_rows_.size() >= kMeasuredBytes) write_head();
}

void SheetWriter::write_cells(const table::Row& row, bool is_heading) {
  const std::size_t size_before = out_->size();
  char* const digits_end = std::to_chars(line_text_.text.data(), &line_text_.text.back(), ++line_).ptr;
  *digits_end = '"';
  line_text_.size = static_cast<std::size_t>(digits_end + 1 - line_text_.text.data());
  char* to = out_->reserve(kTagBytes);
  put(to, "<row r=\"");
  line_text_.copy_to(to);
  put(to, ">");
  out_->commit(to);

  for (std::size_t at = 0; at < std::min(row.cells.size(), columns_.size()); ++at) {
    const PaddedView cell = row.cells[at];
    if (cell.empty()) continue;
    const CellType type = row.type_at(at);
    if (type == CellType::boolean) {
      to = open_cell(at, CellStyles::kGeneral, 0);
      if (cell.front() == 't')
        put(to, " t=\"b\"><v>1</v></c>");
      else
        put(to, " t=\"b\"><v>0</v></c>");
      out_->commit(to);
      continue;
    }
    if (type == CellType::number || type == CellType::moment) {
      if (type == CellType::number ? write_number(at, cell) : write_moment(at, cell)) continue;
      warn_of_text(at, cell);
    }
    write_text(at, cell, is_heading ? CellStyles::kHeading : CellStyles::kText);
  }

  to = out_->reserve(kTagBytes);
  put(to, "</row>");
  out_->commit(to);
  bytes_ += out_->size() - size_before;
  if (out_ == &first_rows_) measure(row);
}

ROWTREE_INLINE char* SheetWriter::open_cell(std::size_t column, Style style, std::size_t more_bytes) {
  char* to = out_->reserve(kTagBytes + more_bytes);
  columns_[column].start.copy_to(to);
  line_text_.copy_to(to);
  if (style == CellStyles::kGeneral) return to;
  put(to, " s=\"");
  if (style < 10)
    *to++ = static_cast<char>('0' + style);
  else
    to = std::to_chars(to, to + 3, unsigned{style}).ptr;
  put(to, "\"");
  return to;
}

void SheetWriter::write_text(std::size_t column, PaddedView text, Style style) {
  if (text.size() > kLongestText) check_length(column, text);
  const PaddedView escaped = with_escapes(text, scratch_);
  char* to = open_cell(column, style, escaped.size() * xml::Escaper::kGrowth);
  put(to, " t=\"inlineStr\"><is><t");
  if (is_space(escaped.front()) || is_space(escaped.back())) put(to, " xml:space=\"preserve\"");
  put(to, ">");
  to = xml_.text_escaper().write(to, escaped);
  put(to, "</t></is></c>");
  out_->commit(to);
}

void SheetWriter::write_value(std::size_t column, PaddedView stored, Style style) {
  char* to = open_cell(column, style, stored.size());
  put(to, "><v>");
  to = copy_short(to, stored);
  put(to, "</v></c>");
  out_->commit(to);
}

bool SheetWriter::write_number(std::size_t column, PaddedView number) {
  const auto is_exponent = [](simd::Bytes bytes) { return bytes > '9'; };
  if (const char* const last = number.data() + number.size(); simd::find(number.data(), last, is_exponent) != last) {
    // A number from JSON is as it was written.
    if (json::is_too_long_for_double(number)) return false;
    write_value(column, number, CellStyles::kGeneral);
    return true;
  }
  if (!fits_cell(number)) return false;
  const char* const end = number.data() + number.size();
  const char* const point = simd::find(number.data(), end, [](simd::Bytes bytes) { return bytes == '.'; });
  const auto decimals = static_cast<std::size_t>(point == end ? 0 : end - point - 1);
  // 24.50 is shown with both its decimals, and a long number in full.
  const bool needs_format = (decimals > 0 && number.back() == '0') || number.size() > kLongestGeneral;
  const bool has_format = needs_format && decimals <= kMostDecimalsShown;
  write_value(column, number,
              has_format ? styles_->for_decimals(decimals).value_or(CellStyles::kGeneral) : CellStyles::kGeneral);
  return true;
}

bool SheetWriter::write_moment(std::size_t column, PaddedView text) {
  table::Moment moment;
  if (table::read_moment(text, {}, moment) != table::Fit::exact) return false;
  const Serial serial = Serial::of(moment, DateSystem::from_1900);
  const bool is_too_fine = moment.fraction.find_first_not_of('0', 3) != std::string_view::npos;
  if (is_too_fine || (moment.has_date && serial.day < kFirstSureDay)) return false;
  const std::optional<Style> style = styles_->for_moment(moment);
  if (!style) return false;
  scratch_.clear();
  serial.append_number(scratch_);
  write_value(column, scratch_.view(), *style);
  return true;
}

std::string SheetWriter::place(std::size_t column) const {
  return concat({name_, "!", column_letters(column), line_, " (", excerpt(headings_[column]), ")"});
}

void SheetWriter::check_length(std::size_t column, PaddedView text) const {
  const auto pairs = std::ranges::count_if(text, [](char byte) { return static_cast<unsigned char>(byte) >= 0xF0; });
  const std::size_t length = utf8::count_characters(text) + static_cast<std::size_t>(pairs);
  if (length <= kLongestText) return;
  fail("XLSX_TOO_LARGE", {.line = source_line_},
       {"the text for ", place(column), " has ", length, " characters, and a cell holds ", kLongestText},
       {Remedy("to", "csv", "has no such limit, for a file named .csv"),
        Remedy("overrides", Value::object({{headings_[column], Value::object({{"import", false}})}}),
               "leaves that column out")});
}

void SheetWriter::warn_of_text(std::size_t column, PaddedView text) {
  if (std::exchange(columns_[column].has_warned, true)) return;
  diagnostics_.warn("XLSX_KEPT_AS_TEXT", source_line_,
                    {"a spreadsheet cannot hold ", excerpt(text), " exactly, so ", place(column),
                     " has it as text, as do others like it in that column"});
}

ROWTREE_APART void SheetWriter::measure(const table::Row& row) {
  for (std::size_t at = 0; at < std::min(row.cells.size(), columns_.size()); ++at) {
    const std::string_view cell = row.cells[at];
    // A time may be shown with more decimals and a longer name for its zone.
    const std::size_t more =
        row.type_at(at) == CellType::moment && cell.size() > sizeof "2026-03-01T14:05:00" - 1 ? 4 : 0;
    columns_[at].widest = std::max(columns_[at].widest, utf8::count_characters(cell) + more);
    if (row.type_at(at) != CellType::unknown && row.type_at(at) != CellType::text) columns_[at].is_text = false;
  }
}

ROWTREE_COLD void SheetWriter::write_head() {
  // Numbers that do not fit are shown as ####, and later ones are often longer than the first.
  constexpr std::size_t kMargin = 3;
  constexpr std::size_t kNarrowest = 10;
  constexpr std::size_t kWidest = 60;
  xml_.xml_declaration().open("worksheet").declare("", kMainNamespace).begin_content();
  if (!columns_.empty()) {
    part_->append(R"(<sheetViews><sheetView workbookViewId="0">)"
                  R"(<pane ySplit="1" topLeftCell="A2" activePane="bottomLeft" state="frozen"/>)"
                  R"(</sheetView></sheetViews><cols>)");
    for (std::size_t at = 0; at < columns_.size(); ++at) {
      const std::size_t width = std::clamp(columns_[at].widest + kMargin, kNarrowest, kWidest);
      const Style style = columns_[at].is_text ? CellStyles::kText : CellStyles::kGeneral;
      part_->append(concat({"<col min=\"", at + 1, "\" max=\"", at + 1, "\" width=\"", width, "\" style=\"", style,
                            "\" customWidth=\"1\"/>"}));
    }
    xml_.close("cols");
  }
  xml_.open("sheetData").begin_content();
  part_->append(std::exchange(first_rows_, {}).view());
  out_ = part_;
}

ROWTREE_COLD SheetWriter::Mark SheetWriter::mark() const {
  Mark mark{.line = line_, .bytes = bytes_};
  if (out_ == &first_rows_) mark.first_rows.emplace(first_rows_.view());
  return mark;
}

ROWTREE_COLD void SheetWriter::go_back_to(const Mark& mark) {
  line_ = mark.line;
  bytes_ = mark.bytes;
  if (!mark.first_rows) return;
  first_rows_ = Buffer(*mark.first_rows);
  out_ = &first_rows_;
}

void SheetWriter::finish() {
  if (out_ == &first_rows_) write_head();
  xml_.close("sheetData").close("worksheet");
}

}  // namespace rowtree::xlsx
