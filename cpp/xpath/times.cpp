#include "xpath/times.h"

#include <algorithm>
#include <cmath>
#include <cstdlib>
#include <utility>

#include "base/text.h"
#include "xsd/values/calendar.h"

namespace rowtree::xpath {
namespace {

/// With these, the sum of any two values fits its integer.
constexpr std::int64_t kMostYears = 100'000;
constexpr std::int64_t kMostMonths = kMostYears * 12;
constexpr std::int64_t kMostMicroseconds = kMostYears * 366 * kDay;

std::int64_t floor_divide(std::int64_t value, std::int64_t unit) { return (value / unit) - (value % unit < 0 ? 1 : 0); }

std::int64_t within(std::int64_t value, std::int64_t most) {
  if (std::abs(value) > most) raise("FODT0001", {"a date or a duration goes past ", kMostYears, " years"});
  return value;
}

std::int64_t microseconds_of(const Civil& civil) {
  return ((xsd::days_before((civil.year * 12) + civil.month - 1) + civil.day - 1) * kDay) + civil.clock;
}

std::int64_t microseconds_of(const xsd::Moment& moment) {
  std::string digits(moment.fraction.fraction);
  digits.resize(6, '0');
  const auto fraction = static_cast<std::int64_t>(number_up_to(digits, kSecond));
  return (within(moment.seconds + moment.offset, kMostMicroseconds / kSecond) * kSecond) +
         (moment.fraction.is_negative ? -fraction : fraction);
}

Item make_duration(Type type, std::int64_t months, std::int64_t microseconds) {
  return Item::of_duration(type, static_cast<std::int32_t>(within(months, kMostMonths)),
                           within(microseconds, kMostMicroseconds));
}

xsd::Primitive primitive_of(Type moment) {
  // Both enums list the moments in the specification's order.
  return static_cast<xsd::Primitive>(std::to_underlying(xsd::Primitive::date_time) + std::to_underlying(moment) -
                                     std::to_underlying(Type::date_time));
}

std::string padded(std::int64_t number, std::size_t width = 2) {
  const std::string digits = concat({std::abs(number)});
  return concat({number < 0 ? "-" : "", std::string(width - std::min(width, digits.size()), '0'), digits});
}

std::string fraction_text(std::int64_t microseconds) {
  if (microseconds % kSecond == 0) return {};
  return concat({".", without_trailing_zeros(padded(microseconds % kSecond, 6))});
}

std::string duration_text(const Item& duration) {
  const std::int64_t months = std::abs(duration.months());
  const std::int64_t rest = std::abs(duration.whole);
  if (months == 0 && rest == 0) return duration.type == Type::year_month_duration ? "P0M" : "PT0S";
  const auto part = [](std::int64_t count, const char* unit) { return count == 0 ? "" : concat({count, unit}); };
  return concat({duration.months() < 0 || duration.whole < 0 ? "-P" : "P", part(months / 12, "Y"),
                 part(months % 12, "M"), part(rest / kDay, "D"), rest % kDay == 0 ? "" : "T",
                 part(rest % kDay / kHour, "H"), part(rest % kHour / kMinute, "M"),
                 rest % kMinute == 0 ? "" : concat({rest % kMinute / kSecond, fraction_text(rest), "S"})});
}

std::string zone_text(std::int16_t zone) {
  if (zone == Item::kNoZone) return {};
  if (zone == 0) return "Z";
  return concat({zone < 0 ? "-" : "+", padded(std::abs(zone) / 60), ":", padded(std::abs(zone) % 60)});
}

bool has_year(Type type) {
  return type == Type::date_time || type == Type::date || type == Type::year_month || type == Type::year;
}
bool has_month(Type type) { return type != Type::time && type != Type::year && type != Type::day; }
bool has_day(Type type) {
  return type == Type::date_time || type == Type::date || type == Type::month_day || type == Type::day;
}
bool has_clock(Type type) { return type == Type::date_time || type == Type::time; }
bool is_point(Type type) { return has_clock(type) || type == Type::date; }
bool is_measurable(Type type) { return type == Type::year_month_duration || type == Type::day_time_duration; }

Item moved(const Item& moment, std::int64_t months, std::int64_t microseconds) {
  Civil civil = civil_of(moment);
  const std::int64_t month = (civil.year * 12) + civil.month - 1 + months;
  civil.day = std::min(civil.day, xsd::days_before(month + 1) - xsd::days_before(month));
  civil.month += months;
  const std::int64_t sum = within(microseconds_of(civil), kMostMicroseconds) + microseconds;
  return narrowed(Item::of_moment(Type::date_time, within(sum, kMostMicroseconds), moment.zone), moment.type);
}

std::int64_t length_of(const Item& duration) {
  return duration.type == Type::year_month_duration ? duration.months() : duration.whole;
}

Item scaled(const Item& duration, double factor, bool divides) {
  if (std::isnan(factor)) raise("FOCA0005", {"a duration is multiplied or divided by NaN"});
  const auto length = static_cast<double>(length_of(duration));
  const double result = std::floor((divides ? length / factor : length * factor) + 0.5);
  if (!(std::abs(result) <= static_cast<double>(kMostMicroseconds))) raise("FODT0002", {"a duration grows too long"});
  const auto whole = static_cast<std::int64_t>(result);
  return duration.type == Type::year_month_duration ? make_duration(duration.type, whole, 0)
                                                    : make_duration(duration.type, 0, whole);
}

std::optional<Item> add_times(const Item& left, const Item& right, std::int64_t sign) {
  if (is_measurable(left.type) && left.type == right.type) {
    return make_duration(left.type, left.months() + (sign * right.months()), left.whole + (sign * right.whole));
  }
  if (is_point(left.type) && is_measurable(right.type)) {
    if (left.type == Type::time && right.type == Type::year_month_duration) return std::nullopt;
    return moved(left, sign * right.months(), sign * right.whole);
  }
  if (sign > 0) return is_measurable(left.type) && is_point(right.type) ? add_times(right, left, 1) : std::nullopt;
  if (!is_point(left.type) || left.type != right.type) return std::nullopt;
  return make_duration(Type::day_time_duration, 0, instant_of(left) - instant_of(right));
}

}  // namespace

Civil civil_of(const Item& moment) {
  const std::int64_t days = floor_divide(moment.whole, kDay);
  // 400 years have 4,800 months and 146,097 days, which gives the month or one beside it.
  std::int64_t month = floor_divide(days * 4800, 146'097) + 3;
  while (xsd::days_before(month) > days) --month;
  const std::int64_t year = floor_divide(month, 12);
  return {year, month - (year * 12) + 1, days - xsd::days_before(month) + 1, moment.whole - (days * kDay)};
}

std::int64_t instant_of(const Item& moment) {
  return moment.whole - (moment.zone == Item::kNoZone ? 0 : moment.zone * kMinute);
}

Item moment_at(std::int64_t unix_milliseconds) {
  return Item::of_moment(Type::date_time, microseconds_of(Civil{1970, 1, 1, unix_milliseconds * 1000}), 0);
}

std::optional<Item> read_time(std::string_view text, Type type) {
  if (is_moment(type)) {
    xsd::Moment moment;
    if (!xsd::read_moment(text, primitive_of(type), moment)) return std::nullopt;
    return Item::of_moment(type, microseconds_of(moment),
                           moment.has_zone ? static_cast<std::int16_t>(moment.offset / 60) : Item::kNoZone);
  }
  xsd::Duration duration;
  if (!xsd::read_duration(text, duration)) return std::nullopt;
  if (type == Type::year_month_duration && text.find_first_of("DT") != std::string_view::npos) return std::nullopt;
  if (type == Type::day_time_duration && text.find_first_of("YM") < text.find('T')) return std::nullopt;
  return make_duration(type, duration.months, microseconds_of(duration.rest));
}

std::string time_text(const Item& value) {
  if (is_duration(value.type)) return duration_text(value);
  const Civil civil = civil_of(value);
  std::string text;
  if (value.type != Type::time) text = has_year(value.type) ? padded(civil.year, 4) : "-";
  if (has_month(value.type)) text += concat({"-", padded(civil.month)});
  if (has_day(value.type)) text += concat({value.type == Type::day ? "--" : "-", padded(civil.day)});
  if (has_clock(value.type)) {
    text += concat({text.empty() ? "" : "T", padded(civil.clock / kHour), ":", padded(civil.clock % kHour / kMinute),
                    ":", padded(civil.clock % kMinute / kSecond), fraction_text(civil.clock)});
  }
  return text + zone_text(value.zone);
}

Item narrowed(const Item& value, Type type) {
  if (is_duration(type)) {
    return Item::of_duration(type, type == Type::day_time_duration ? 0 : value.months(),
                             type == Type::year_month_duration ? 0 : value.whole);
  }
  const Civil civil = civil_of(value);
  if (type == Type::time) return Item::of_moment(type, civil.clock, value.zone);
  // What is left out is filled in as `xsd::read_moment` does.
  const Civil kept{has_year(type) ? civil.year : 2000, has_month(type) ? civil.month : 1, has_day(type) ? civil.day : 1,
                   has_clock(type) ? civil.clock : 0};
  return Item::of_moment(type, microseconds_of(kept), value.zone);
}

Item in_zone(const Item& moment, std::int16_t zone) {
  const bool keeps_clock = moment.zone == Item::kNoZone || zone == Item::kNoZone;
  const std::int64_t clock = keeps_clock ? moment.whole : instant_of(moment) + (zone * kMinute);
  return narrowed(Item::of_moment(Type::date_time, clock, zone), moment.type);
}

std::optional<Item> calculate_times(Arithmetic operation, const Item& left, const Item& right, Arena& arena) {
  if (operation == Arithmetic::add) return add_times(left, right, 1);
  if (operation == Arithmetic::subtract) return add_times(left, right, -1);
  const bool divides = operation == Arithmetic::divide;
  if (!divides && operation != Arithmetic::multiply) return std::nullopt;
  if (is_measurable(left.type) && is_numeric(right.type)) return scaled(left, double_of(right), divides);
  if (!is_measurable(right.type)) return std::nullopt;
  if (!divides) return is_numeric(left.type) ? std::optional(scaled(right, double_of(left), false)) : std::nullopt;
  if (left.type != right.type) return std::nullopt;
  const auto exact = [&](const Item& duration) {
    return make_exact(Decimal(concat({length_of(duration)})), Type::integer, arena);
  };
  return calculate_numbers(operation, exact(left), exact(right), arena);
}

}  // namespace rowtree::xpath
