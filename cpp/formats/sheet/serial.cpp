// Speed: warm
#include "formats/sheet/serial.h"

#include <array>
#include <chrono>
#include <string_view>

#include "base/decimal.h"
#include "base/text.h"
#include "formats/sheet/stored_number.h"

namespace rowtree::sheet {
namespace {

namespace chrono = std::chrono;

constexpr std::int64_t kMillisecondsPerHour = 3'600'000;
constexpr std::int64_t kFalseLeapDay = 60;

constexpr std::int64_t unix_day(int year, int month, int day) {
  const chrono::year_month_day date(chrono::year(year), chrono::month(static_cast<unsigned>(month)),
                                    chrono::day(static_cast<unsigned>(day)));
  return chrono::sys_days(date).time_since_epoch().count();
}

constexpr std::int64_t kFirstDay = unix_day(1, 1, 1);
constexpr std::int64_t kLastDay = unix_day(9999, 12, 31);
constexpr std::int64_t kEpoch1899 = unix_day(1899, 12, 30);
constexpr std::int64_t kEpoch1904 = unix_day(1904, 1, 1);

/// The last digits of `number`, with zeros in front, as a fraction.
template <std::size_t Size>
std::string_view spell_fraction(std::array<char, Size>& digits, std::int64_t number) {
  for (std::size_t at = Size; at > 0; number /= 10) digits[--at] = static_cast<char>('0' + number % 10);
  return without_trailing_zeros({digits.data(), Size});
}

void append_with_time(Buffer& out, table::Moment moment, std::int64_t milliseconds) {
  std::array<char, 3> thousandths{};
  const auto seconds = static_cast<int>(milliseconds / 1000);
  moment.hour = seconds / 3600;
  moment.minute = seconds / 60 % 60;
  moment.second = seconds % 60;
  moment.fraction = spell_fraction(thousandths, milliseconds);
  table::append_moment(out, moment);
}

}  // namespace

Serial Serial::from_milliseconds(std::int64_t since_epoch) {
  const std::int64_t day = since_epoch / kMillisecondsPerDay - (since_epoch % kMillisecondsPerDay < 0 ? 1 : 0);
  return {day, since_epoch - day * kMillisecondsPerDay};
}

Serial Serial::of(const table::Moment& moment, DateSystem system) {
  Serial serial{.milliseconds = (moment.hour * 60 + moment.minute) * 60 + moment.second};
  for (std::size_t at = 0; at < 3; ++at)
    serial.milliseconds = serial.milliseconds * 10 + (at < moment.fraction.size() ? moment.fraction[at] - '0' : 0);
  if (moment.has_date)
    serial.day =
        unix_day(moment.year, moment.month, moment.day) - (system == DateSystem::from_1904 ? kEpoch1904 : kEpoch1899);
  return serial;
}

std::optional<Serial> Serial::of_duration(std::string_view text) {
  constexpr std::string_view kUnits = "DHMS";
  constexpr std::array<double, kUnits.size()> kMilliseconds{kMillisecondsPerDay, kMillisecondsPerHour, 60'000, 1000};
  constexpr double kLongest = 1e15;
  const bool is_negative = take(text, '-');
  if (!take(text, 'P') || text.empty()) return {};
  double total = 0;
  for (bool is_in_time = false; !text.empty(); text.remove_prefix(1)) {
    is_in_time = take(text, 'T') || is_in_time;
    const std::optional<StoredNumber> count = StoredNumber::read(take_until(text, kUnits));
    if (!count || text.empty() || is_in_time == (text.front() == 'D')) return {};
    total += count->approximation() * kMilliseconds[kUnits.find(text.front())];
  }
  if (!(total >= 0 && total < kLongest)) return {};
  const auto rounded = static_cast<std::int64_t>(total * 2 + 1) / 2;
  return from_milliseconds(is_negative ? -rounded : rounded);
}

bool Serial::append_moment(Buffer& out, DateSystem system, bool with_date, bool with_time,
                           std::optional<int> offset_minutes) const {
  table::Moment moment{.has_date = with_date, .has_time = with_time, .offset_minutes = offset_minutes};
  if (with_date) {
    std::int64_t days = day + (system == DateSystem::from_1904 ? kEpoch1904 : kEpoch1899);
    // Excel has no days before 0. LibreOffice counts them back from 30 December 1899.
    if (system == DateSystem::from_1900 && day >= 0 && day <= kFalseLeapDay) {
      if (day == 0 || day == kFalseLeapDay) return false;
      ++days;
    }
    if (days < kFirstDay || days > kLastDay) return false;
    const chrono::year_month_day date{chrono::sys_days(chrono::days(days))};
    moment.year = static_cast<int>(date.year());
    moment.month = static_cast<int>(static_cast<unsigned>(date.month()));
    moment.day = static_cast<int>(static_cast<unsigned>(date.day()));
  }
  append_with_time(out, moment, milliseconds);
  return true;
}

void Serial::append_duration(Buffer& out) const {
  std::int64_t total = day * kMillisecondsPerDay + milliseconds;
  if (total < 0) out.push('-');
  if (total < 0) total = -total;
  // The last digit of the hours and the rest are spelled as a time, whose first zero is then dropped.
  const std::int64_t tens = total / (10 * kMillisecondsPerHour);
  Buffer rest;
  append_with_time(rest, {.has_time = true}, total - tens * 10 * kMillisecondsPerHour);
  out.append_number(static_cast<std::uint64_t>(tens));
  out.append(rest.view().substr(1));
}

void Serial::append_number(Buffer& out) const {
  out.append_number(static_cast<std::uint64_t>(day));
  if (milliseconds == 0) return;
  // A day has 864 times 10^5 milliseconds.
  std::array<char, 16> digits{};
  out.push('.');
  out.append(spell_fraction(digits, (milliseconds * 100'000'000'000 + 432) / 864));
}

}  // namespace rowtree::sheet
