// Speed: hot
#include "formats/sheet/cell_values.h"

#include <optional>

#include "base/hints.h"
#include "base/message.h"
#include "base/text.h"
#include "formats/sheet/stored_number.h"
#include "values/moments.h"

namespace rowtree::sheet {
namespace {

using table::CellType;
using Kind = StoredCell::Kind;

/// In a format that shows only a time, a smaller number is hours that ran past midnight, and a larger one has a date.
constexpr std::int64_t kFirstDayOfDates = 1000;
constexpr std::int64_t kFirstOfMarch1900 = 61;

ROWTREE_COLD CellValue append_as_text(std::string_view stored, const char* fault, Buffer& out) {
  out.append(stored);
  return {.type = CellType::text, .fault = fault};
}

/// What the format hides of the value is read too. Nothing, with nothing appended, if the day is none.
std::optional<CellValue> append_serial(Serial serial, DateSystem system, Shows shows, std::optional<int> offset_minutes,
                                       Buffer& out) {
  if (shows == Shows::duration || (shows == Shows::time && serial.day != 0 && serial.day < kFirstDayOfDates)) {
    serial.append_duration(out);
    return CellValue{CellType::text};
  }
  const bool is_time_alone = serial.day == 0 && (shows == Shows::time || shows == Shows::date_or_time);
  const bool with_time =
      is_time_alone || serial.milliseconds != 0 || shows == Shows::time || shows == Shows::date_and_time;
  // Excel shows a time alone as the 0th of January.
  const bool with_date = !is_time_alone && !(with_time && serial.day == 0 && system == DateSystem::from_1900);
  if (!serial.append_moment(out, system, with_date, with_time, offset_minutes)) return {};
  return CellValue{CellType::moment};
}

/// LibreOffice writes a duration in Excel 2003 XML as `1899-12-31T37:30:00.000`.
ROWTREE_COLD CellValue append_long_time(std::string_view stored, Buffer& out) {
  constexpr std::string_view kEpoch = "1899-12-31T";
  std::string_view time = stored.substr(stored.starts_with(kEpoch) ? kEpoch.size() : stored.size());
  const std::string_view hours = take_digits(time);
  const std::string_view minutes = take(time, ':') ? take_digits(time) : "";
  const auto serial =
      take(time, ':') ? Serial::of_duration(concat({"PT", hours, "H", minutes, "M", time, "S"})) : std::nullopt;
  if (!serial) return append_as_text(stored, "not a date", out);
  serial->append_duration(out);
  return {CellType::text};
}

}  // namespace

CellValue CellValues::convert(const StoredCell& cell, Buffer& text, std::size_t start) {
  stored_.clear();
  stored_.append(text.view().slice(start, text.size() - start));
  text.truncate(start);
  const std::string_view stored = trimmed(stored_.view());
  if (stored.empty()) {
    if (!cell.has_formula) return {};
    text.append(std::string_view("the formula has no stored result; open the workbook in a spreadsheet, and save it"));
    return {CellType::unreadable};
  }
  if (cell.kind == Kind::number) return append_number(stored, *cell.format, text);
  if (cell.kind == Kind::iso_date) return append_iso_date(stored, cell.format->main(), text);
  if (cell.kind == Kind::error) return append_as_text(stored, "an error", text);
  const bool is_true = stored == "1" || stored == "true";
  if (!is_true && stored != "0" && stored != "false") return append_as_text(stored, "not a boolean", text);
  text.append(std::string_view(is_true ? "true" : "false"));
  return {CellType::boolean};
}

CellValue CellValues::append_number(std::string_view stored, const NumberFormat& format, Buffer& out) {
  const std::optional<StoredNumber> number = StoredNumber::read(stored);
  if (!number) return append_as_text(stored, "not a number", out);
  const double value = number->approximation();
  const FormatSection* section = &format.section_for(value);
  if (section->shows == Shows::literal) {
    // Such a format is there so that a lookup of a blank shows no date.
    if (value == 0 && is_temporal(format.main().shows) && format.main().shows != Shows::time &&
        format.main().shows != Shows::duration) {
      return {};
    }
    section = &format.main();
  }
  if (is_temporal(section->shows)) {
    std::optional<CellValue> moment;
    if (const std::optional<std::int64_t> milliseconds = number->milliseconds()) {
      const Serial serial = Serial::from_milliseconds(*milliseconds);
      moment = append_serial(serial, date_system_, section->shows, section->offset_minutes, out);
    }
    return moment ? *moment : append_as_text(stored, "formatted as a date or time, but is not a valid one", out);
  }
  if (section->shows == Shows::mask) {
    digits_.clear();
    number->append_to(digits_);
    if (std::string_view digits = digits_.view(); !digits.contains('.')) {
      // A section of their own gives negative numbers its own sign.
      if (take(digits, '-') && section == &format.section_for(-value)) out.push('-');
      section->append_masked(digits, out);
      return {CellType::text};
    }
  }
  number->append_to(out, section->decimals);
  if (!keeps_labels_ || format.label().empty()) return {CellType::number, section->is_percentage};
  out.push(' ');
  out.append(std::string_view(format.label()));
  return {CellType::text};
}

ROWTREE_APART CellValue CellValues::append_iso_date(std::string_view stored, const FormatSection& section,
                                                    Buffer& out) const {
  Shows shows = section.shows;
  if (stored.starts_with('P') || stored.starts_with("-P")) {
    const std::optional<Serial> serial = Serial::of_duration(stored);
    if (!serial) return append_as_text(stored, nullptr, out);
    if (shows != Shows::duration) shows = Shows::time;
    const auto time = append_serial(*serial, DateSystem::from_1899, shows, section.offset_minutes, out);
    return time ? *time : append_as_text(stored, "not a time", out);
  }
  // Some write a time with 20 decimals, and some begin it with a T.
  std::string_view spelled = stored;
  take(spelled, 'T');
  table::Moment moment;
  if (table::read_moment(spelled, {}, moment) != table::Fit::exact) return append_long_time(stored, out);
  if (!is_temporal(shows)) shows = Shows::date;
  if (!moment.has_date && shows != Shows::duration) shows = Shows::time;
  // A time or a duration is stored as a date so long after the workbook's epoch.
  const bool is_from_epoch = shows == Shows::time || shows == Shows::duration;
  const DateSystem system =
      is_from_epoch && date_system_ == DateSystem::from_1904 ? date_system_ : DateSystem::from_1899;
  Serial serial = Serial::of(moment, system);
  if (is_from_epoch && date_system_ == DateSystem::from_1900 && serial.day > 0 && serial.day < kFirstOfMarch1900)
    --serial.day;
  if (moment.fraction.size() > 3 && moment.fraction[3] >= '5')
    serial = Serial::from_milliseconds(serial.day * kMillisecondsPerDay + serial.milliseconds + 1);
  const std::optional<CellValue> value = append_serial(serial, system, shows, section.offset_minutes, out);
  return value ? *value : append_as_text(stored, "not a date", out);
}

}  // namespace rowtree::sheet
