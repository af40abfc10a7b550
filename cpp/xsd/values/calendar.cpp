// Speed: warm
#include "xsd/values/calendar.h"

#include <cstddef>
#include <cstdint>

#include "base/decimal.h"
#include "base/hints.h"
#include "base/text.h"

namespace rowtree::xsd {
namespace {

constexpr std::int64_t kMinute = 60;
constexpr std::int64_t kHour = 60 * kMinute;
constexpr std::int64_t kDay = 24 * kHour;
constexpr std::int64_t kWidestOffset = 14 * kHour;
/// Keeps every count of seconds within 64 bits.
constexpr std::size_t kMostYearDigits = 11;
constexpr std::uint64_t kMostDurationUnits = 99'999'999'999;

bool take_two_digits(std::string_view& rest, std::int64_t least, std::int64_t most, std::int64_t& number) {
  if (rest.size() < 2 || !is_digit(rest[0]) || !is_digit(rest[1])) return false;
  number = ((rest[0] - '0') * 10) + (rest[1] - '0');
  rest.remove_prefix(2);
  return number >= least && number <= most;
}

bool take_year(std::string_view& rest, std::int64_t& year) {
  const bool is_negative = take(rest, '-');
  const std::string_view digits = take_digits(rest);
  if (digits.size() < 4 || digits.size() > kMostYearDigits || (digits.size() > 4 && digits[0] == '0')) return false;
  year = static_cast<std::int64_t>(number_up_to(digits, kMostDurationUnits)) * (is_negative ? -1 : 1);
  return year != 0;
}

bool take_date(std::string_view& rest, Primitive primitive, Moment& moment) {
  // What a type leaves out is taken from a long month of a leap year.
  std::int64_t year = 2000;
  std::int64_t month = 1;
  std::int64_t day = 1;
  const bool has_year = primitive <= Primitive::year;
  const bool has_day = primitive <= Primitive::date || primitive == Primitive::month_day || primitive == Primitive::day;
  if (has_year ? !take_year(rest, year) : !take(rest, '-')) return false;
  if (primitive != Primitive::year && !take(rest, '-')) return false;
  if (primitive != Primitive::year && primitive != Primitive::day && !take_two_digits(rest, 1, 12, month)) return false;
  const std::int64_t months = (year * 12) + month - 1;
  const std::int64_t first_day = days_before(months);
  if (has_day && !(take(rest, '-') && take_two_digits(rest, 1, days_before(months + 1) - first_day, day))) return false;
  moment.seconds = (first_day + day - 1) * kDay;
  return true;
}

/// Reads any `.` with its digits.
bool take_fraction(std::string_view& rest, Moment& moment) {
  return !rest.starts_with('.') || take_decimal(rest, moment.fraction);
}

bool take_hours_and_minutes(std::string_view& rest, std::int64_t& seconds) {
  std::int64_t hour = 0;
  std::int64_t minute = 0;
  if (!take_two_digits(rest, 0, 24, hour) || !take(rest, ':') || !take_two_digits(rest, 0, 59, minute)) return false;
  seconds = (hour * kHour) + (minute * kMinute);
  return true;
}

bool take_time(std::string_view& rest, Moment& moment) {
  std::int64_t seconds = 0;
  std::int64_t second = 0;
  if (!take_hours_and_minutes(rest, seconds) || !take(rest, ':') || !take_two_digits(rest, 0, 59, second)) return false;
  seconds += second;
  moment.seconds += seconds;
  return take_fraction(rest, moment) && (seconds < kDay || (seconds == kDay && moment.fraction.fraction.empty()));
}

bool take_zone(std::string_view& rest, Moment& moment) {
  moment.has_zone = !rest.empty();
  if (rest.empty() || take(rest, 'Z')) return true;
  const bool is_west = take(rest, '-');
  std::int64_t offset = 0;
  if ((!is_west && !take(rest, '+')) || !take_hours_and_minutes(rest, offset)) return false;
  moment.offset = is_west ? -offset : offset;
  moment.seconds -= moment.offset;
  return offset <= kWidestOffset;
}

/// Adds the number before `letter`, if that comes next, in units of `unit`.
bool take_part(std::string_view& rest, char letter, std::int64_t unit, std::int64_t& total) {
  std::string_view after = rest;
  const std::string_view digits = take_digits(after);
  const std::uint64_t number = number_up_to(digits, kMostDurationUnits + 1);
  if (digits.empty() || number > kMostDurationUnits || !take(after, letter)) return false;
  total += static_cast<std::int64_t>(number) * unit;
  rest = after;
  return true;
}

bool take_seconds(std::string_view& rest, Moment& moment) {
  DecimalParts seconds;
  if (!is_digit(rest.front()) && rest.front() != '.') return false;
  // A point must have a digit after it.
  if (rest.ends_with(".S") || !take_decimal(rest, seconds)) return false;
  const std::uint64_t whole = number_up_to(seconds.whole, kMostDurationUnits + 1);
  moment.seconds += static_cast<std::int64_t>(whole);
  moment.fraction.fraction = seconds.fraction;
  return whole <= kMostDurationUnits && take(rest, 'S');
}

/// `left` is first moved by `shift` seconds.
Order compare_shifted(const Moment& left, std::int64_t shift, const Moment& right) {
  const Order order = order_of(left.seconds + shift, right.seconds);
  return order == Order::equal ? order_of(compare(left.fraction, right.fraction), 0) : order;
}

}  // namespace

std::int64_t days_before(std::int64_t month) {
  // Years begin in March, so that a leap day comes last. The added eras of 400 years keep the divisions positive.
  constexpr std::int64_t kEras = 300'000'000;
  const std::int64_t months = month - 2 + (kEras * 400 * 12);
  const std::int64_t years = months / 12;
  const std::int64_t days_in_year = ((153 * (months % 12)) + 2) / 5;
  return (years * 365) + (years / 4) - (years / 100) + (years / 400) + days_in_year - (kEras * 146'097);
}

bool read_moment(std::string_view text, Primitive primitive, Moment& moment) {
  if (primitive != Primitive::time && !take_date(text, primitive, moment)) return false;
  if (primitive == Primitive::date_time && !take(text, 'T')) return false;
  if (primitive <= Primitive::time && !take_time(text, moment)) return false;
  if (primitive == Primitive::time) moment.seconds %= kDay;
  return take_zone(text, moment) && text.empty();
}

bool read_duration(std::string_view text, Duration& duration) {
  const bool is_negative = take(text, '-');
  if (!take(text, 'P') || text.empty()) return false;
  Moment& rest = duration.rest;
  take_part(text, 'Y', 12, duration.months);
  take_part(text, 'M', 1, duration.months);
  take_part(text, 'D', kDay, rest.seconds);
  if (take(text, 'T')) {
    if (text.empty()) return false;
    take_part(text, 'H', kHour, rest.seconds);
    take_part(text, 'M', kMinute, rest.seconds);
    if (!text.empty() && !take_seconds(text, rest)) return false;
  }
  if (is_negative) {
    duration.months = -duration.months;
    rest.seconds = -rest.seconds;
    rest.fraction.is_negative = !rest.fraction.fraction.empty();
  }
  return text.empty();
}

ROWTREE_APART bool is_moment(std::string_view text, Primitive primitive) {
  Moment moment;
  return read_moment(text, primitive, moment);
}

ROWTREE_APART bool is_duration(std::string_view text) {
  Duration duration;
  return read_duration(text, duration);
}

void append_canonical_time(Buffer& out, std::string_view text, Primitive primitive) {
  Duration value;
  Moment& moment = value.rest;
  primitive == Primitive::duration ? read_duration(text, value) : read_moment(text, primitive, moment);
  out.append_number(static_cast<std::uint64_t>(value.months));
  out.push(moment.has_zone ? 'Z' : ' ');
  out.append_number(static_cast<std::uint64_t>(moment.seconds));
  out.push(moment.fraction.is_negative ? '-' : '+');
  out.append(moment.fraction.fraction);
}

Order compare_moments(std::string_view left, std::string_view right, Primitive primitive) {
  Moment left_moment;
  Moment right_moment;
  read_moment(left, primitive, left_moment);
  read_moment(right, primitive, right_moment);
  // The order must hold in whichever zone the one without a zone lies (Datatypes 3.2.7.4).
  const std::int64_t doubt = left_moment.has_zone == right_moment.has_zone ? 0 : kWidestOffset;
  const Order order = compare_shifted(left_moment, -doubt, right_moment);
  return order == compare_shifted(left_moment, doubt, right_moment) ? order : Order::none;
}

Order compare_durations(std::string_view left, std::string_view right) {
  Duration left_duration;
  Duration right_duration;
  read_duration(left, left_duration);
  read_duration(right, right_duration);
  // The order must hold from each of four months, which are followed by the shortest and longest (Datatypes 3.2.6.2).
  const auto from = [&](std::int64_t year, std::int64_t month) {
    const std::int64_t start = (year * 12) + month - 1;
    const std::int64_t days = days_before(start + left_duration.months) - days_before(start + right_duration.months);
    return compare_shifted(left_duration.rest, days * kDay, right_duration.rest);
  };
  const Order order = from(1696, 9);
  return order == from(1697, 2) && order == from(1903, 3) && order == from(1903, 7) ? order : Order::none;
}

}  // namespace rowtree::xsd
