// Speed: hot
#include "formats/xlsx/cell_values.h"

#include <algorithm>
#include <optional>
#include <utility>

#include "base/error.h"
#include "base/name_table.h"
#include "base/text.h"
#include "formats/xlsx/stored_number.h"
#include "values/moments.h"

namespace rowtree::xlsx {
namespace {

using table::CellType;
using Kind = StoredCell::Kind;
using Shows = NumberFormat::Shows;

/// Gives zeros to the whole number that `out` holds from `start` on. False if it is no whole number.
bool pad(Buffer& out, std::size_t start, std::size_t digits) {
  if (out.view().substr(start).contains('.')) return false;
  if (out.data()[start] == '-') ++start;
  const std::size_t end = out.size();
  while (out.size() < start + digits) out.push('0');
  std::rotate(out.data() + start, out.data() + end, out.data() + out.size());
  return true;
}

}  // namespace

CellType CellValues::convert(const StoredCell& cell, Buffer& text, std::size_t start) {
  if (cell.kind == Kind::string && cell.has_value) return CellType::text;
  const PaddedView stored = text.view().slice(start, text.size() - start);
  if (cell.kind == Kind::shared_string && !stored.empty()) {
    const bool is_bare = is_digit(stored.front()) && is_digit(stored.back());
    const std::size_t index = small_number(is_bare ? std::string_view(stored) : trimmed(stored), SIZE_MAX);
    if (index >= book_->strings->size())
      fail_damaged(cell, {"refers to the shared string ", excerpt(stored), ", which is missing"});
    text.truncate(start);
    const PaddedView string = (*book_->strings)[index];
    text.commit(copy_short(text.reserve(string.size()), string));
    return CellType::text;
  }
  const NumberFormat format = cell.style < book_->formats.size() ? book_->formats[cell.style] : NumberFormat();
  const bool is_plain_number = cell.kind == Kind::number && format.shows == Shows::number && format.padded_digits == 0;
  if (is_plain_number && !cell.has_formula && StoredNumber::is_canonical(stored)) return CellType::number;
  stored_.clear();
  stored_.append(stored);
  text.truncate(start);
  return append_other(cell, trimmed(stored_.view()), format, text);
}

[[gnu::noinline]] CellType CellValues::append_other(const StoredCell& cell, std::string_view stored,
                                                    NumberFormat format, Buffer& out) {
  if (stored.empty()) {
    if (!cell.has_formula) return CellType::unknown;
    out.append(std::string_view("the formula has no stored result; open the workbook in a spreadsheet, and save it"));
    return CellType::unreadable;
  }
  if (cell.has_formula && book_->awaits_calculation && stored == "0" &&
      !std::exchange(has_warned_of_calculation_, true)) {
    diagnostics_.warn("XLSX_NOT_CALCULATED", cell.line,
                      {place(cell),
                       " is a formula whose stored result is 0, in a workbook that asks to be calculated when "
                       "it is opened; open it in a spreadsheet, and save it"});
  }
  if (cell.kind == Kind::number) return append_number(cell, stored, format, out);
  if (cell.kind == Kind::iso_date) return append_iso_date(cell, stored, format, out);
  if (cell.kind == Kind::error) return append_error(cell, stored, "an error", out);
  const bool is_true = stored == "1" || stored == "true";
  if (!is_true && stored != "0" && stored != "false") return append_error(cell, stored, "no boolean", out);
  out.append(std::string_view(is_true ? "true" : "false"));
  return CellType::boolean;
}

CellType CellValues::append_number(const StoredCell& cell, std::string_view stored, NumberFormat format, Buffer& out) {
  const std::optional<StoredNumber> number = StoredNumber::read(stored);
  if (!number) return append_error(cell, stored, "no number", out);
  if (format.shows == Shows::number) {
    const std::size_t start = out.size();
    number->append_to(out);
    return format.padded_digits > 0 && pad(out, start, format.padded_digits) ? CellType::text : CellType::number;
  }
  if (const std::optional<std::int64_t> milliseconds = number->milliseconds()) {
    const Serial serial = Serial::from_milliseconds(*milliseconds);
    if (format.shows == Shows::duration) {
      serial.append_duration(out);
      return CellType::text;
    }
    if (append_moment(cell, serial, book_->date_system, format.shows, out)) return CellType::moment;
  }
  return append_error(cell, stored, "formatted as a date or time, but is none", out);
}

CellType CellValues::append_iso_date(const StoredCell& cell, std::string_view stored, NumberFormat format,
                                     Buffer& out) {
  // Strict workbooks spell a duration so.
  if (stored.starts_with('P') || stored.starts_with("-P")) {
    out.append(stored);
    return CellType::text;
  }
  // Some write a time with 20 decimals, and some begin it with a T.
  std::string_view spelled = stored;
  take(spelled, 'T');
  table::Moment moment;
  if (table::read_moment(spelled, {}, moment) != table::Fit::exact) return append_error(cell, stored, "no date", out);
  Serial serial = Serial::of(moment, DateSystem::from_1899);
  if (moment.fraction.size() > 3 && moment.fraction[3] >= '5')
    serial = Serial::from_milliseconds(serial.day * kMillisecondsPerDay + serial.milliseconds + 1);
  Shows shows = format.shows;
  if (shows == Shows::duration) {
    serial.append_duration(out);
    return CellType::text;
  }
  if (shows == Shows::number) shows = moment.has_time ? Shows::date_and_time : Shows::date;
  if (!moment.has_date) shows = Shows::time;
  return append_moment(cell, serial, DateSystem::from_1899, shows, out) ? CellType::moment
                                                                        : append_error(cell, stored, "no date", out);
}

bool CellValues::append_moment(const StoredCell& cell, Serial serial, DateSystem system, Shows shows, Buffer& out) {
  bool with_date = shows != Shows::time;
  bool with_time = shows != Shows::date;
  if (shows == Shows::date_or_time) {
    with_date = serial.day != 0;
    with_time = !with_date || serial.milliseconds != 0;
  }
  // Excel shows a time alone as the 0th of January.
  if (with_time && serial.day == 0 && system == DateSystem::from_1900) with_date = false;
  if ((!with_date && serial.day < 0) || !serial.append_moment(out, system, with_date, with_time)) return false;
  const bool hides_part = (!with_date && serial.day != 0) || (!with_time && serial.milliseconds != 0);
  if (hides_part && !std::exchange(has_warned_of_hidden_part_, true)) {
    diagnostics_.warn("XLSX_HIDDEN_BY_FORMAT", cell.line,
                      {place(cell), " also holds ", with_date ? "a time of day" : "whole days",
                       ", which its number format hides; such cells are read as they are shown"});
  }
  return true;
}

[[gnu::cold]] CellType CellValues::append_error(const StoredCell& cell, std::string_view stored, std::string_view kind,
                                                Buffer& out) {
  if (std::ranges::find(book_->null_values, stored) == book_->null_values.end()) {
    Value blanks = Value::array();
    for (const std::string& value : book_->null_values) blanks.push(value);
    diagnostics_.warn("XLSX_CELL_ERROR", cell.line,
                      {place(cell), " holds ", excerpt(stored), ", which is ", kind, "; it is read as text"},
                      {Remedy("nullValues", blanks.push(stored), "reads it as blank")});
  }
  out.append(stored);
  return CellType::text;
}

std::string CellValues::place(const StoredCell& cell) const {
  return concat({sheet_, "!", column_letters(cell.column), cell.line});
}

void CellValues::fail_damaged(const StoredCell& cell, Pieces how) const {
  fail("XLSX_DAMAGED", {.line = cell.line}, {"the workbook is damaged: ", place(cell), " ", concat(how)});
}

}  // namespace rowtree::xlsx
