#include "to_xml/mapped/time_zones.h"

#include <chrono>

#include "base/error.h"

namespace rowtree::generate {
namespace {

constexpr std::int32_t kDaySeconds = 86'400;
constexpr const char* kTimeWithoutDate = "has no date, so a named `timeZone` gives it no offset; give an offset";

std::optional<std::int32_t> parse_offset(std::string_view zone) {
  if (zone.empty() || zone == "UTC" || zone == "Z") return 0;
  const std::string midnight = concat({"00:00:00", zone});
  table::Moment moment;
  if (!table::is_read(table::read_moment(midnight, {}, moment)) || !moment.offset_minutes) return std::nullopt;
  return *moment.offset_minutes * 60;
}

std::int64_t day_of(std::int64_t seconds) { return (seconds - (seconds < 0 ? kDaySeconds - 1 : 0)) / kDaySeconds; }

}  // namespace

std::int64_t clock_seconds(const table::Moment& moment) {
  const std::int64_t time = (moment.hour * 60 + moment.minute) * 60 + moment.second;
  if (!moment.has_date) return time;
  const std::chrono::sys_days day(std::chrono::year(moment.year) / moment.month / moment.day);
  return std::int64_t{day.time_since_epoch().count()} * kDaySeconds + time;
}

TimeZones::TimeZones(const Value& options, Host& host)
    : host_(&host), zone_(options["timeZone"].text()), fixed_offset_(parse_offset(zone_)) {
  const std::string_view mode = options["timeZoneMode"].text();
  if (mode == "never") mode_ = Mode::never;
  if (mode == "notForDate") mode_ = Mode::not_for_date;
  if (mode == "always") mode_ = Mode::always;
  if (!fixed_offset_ && !host.zone_offset(zone_, 0)) {
    fail("OPTION_INVALID", {},
         {"`timeZone` is ", excerpt(zone_), ", neither an offset such as +01:00 nor a zone such as Europe/Berlin"});
  }
}

bool TimeZones::changes(const table::Moment& moment) const {
  const bool needs_zone = mode_ == Mode::always || (mode_ == Mode::not_for_date && moment.has_time);
  return is_active() && needs_zone != moment.offset_minutes.has_value();
}

const char* TimeZones::apply(table::Moment& moment) {
  if (!moment.has_date && !fixed_offset_) return kTimeWithoutDate;
  return moment.offset_minutes ? remove_zone(moment) : add_zone(moment);
}

const char* TimeZones::add_zone(table::Moment& moment) {
  // The offsets a day before and after are the only two that the clock can have had.
  const std::int64_t local = clock_seconds(moment);
  const std::int32_t before = offset_at(local - kDaySeconds);
  const std::int32_t after = offset_at(local + kDaySeconds);
  std::int32_t offset = before;
  if (before != after) {
    const bool fits_before = offset_at(local - before) == before;
    const bool fits_after = offset_at(local - after) == after;
    if (moment.has_time && fits_before == fits_after) {
      return fits_before ? "occurs twice in `timeZone`, as the clocks go back; give it an offset"
                         : "does not occur in `timeZone`, as the clocks go forward";
    }
    if (!fits_before) offset = after;
  }
  if (offset % 60 != 0) return "is from a time when the offset of `timeZone` had seconds, which XML cannot say";
  moment.offset_minutes = offset / 60;
  return nullptr;
}

const char* TimeZones::remove_zone(table::Moment& moment) {
  const std::int32_t offset = moment.offset_minutes.value_or(0) * 60;
  if (mode_ == Mode::never && zone_.empty() && offset != 0) {
    return "has an offset that `timeZoneMode` would drop; `timeZone` names the zone to convert it to";
  }
  moment.offset_minutes.reset();
  // A day stays that day: converting its midnight would move it.
  if (!moment.has_time) return nullptr;

  const std::int64_t universal = clock_seconds(moment) - offset;
  const std::int64_t local = universal + offset_at(universal);
  const std::int64_t day = day_of(local);
  const auto time = static_cast<int>(local - day * kDaySeconds);
  const std::chrono::year_month_day date{std::chrono::sys_days(std::chrono::days(day))};
  moment.year = static_cast<int>(date.year());
  moment.month = static_cast<int>(static_cast<unsigned>(date.month()));
  moment.day = static_cast<int>(static_cast<unsigned>(date.day()));
  moment.hour = time / 3600;
  moment.minute = time / 60 % 60;
  moment.second = time % 60;
  return moment.year < 1 || moment.year > 9999 ? "falls outside the years 1 to 9999 in `timeZone`" : nullptr;
}

std::int32_t TimeZones::offset_at(std::int64_t unix_seconds) {
  if (fixed_offset_) return *fixed_offset_;
  const std::int64_t day = day_of(unix_seconds);
  const std::int32_t offset = offset_at_start_of(day);
  return offset == offset_at_start_of(day + 1) ? offset : host_->zone_offset(zone_, unix_seconds).value_or(0);
}

std::int32_t TimeZones::offset_at_start_of(std::int64_t day) {
  Day& known = days_[static_cast<std::size_t>(day) % days_.size()];
  if (known.number != day) known = {.number = day, .offset = host_->zone_offset(zone_, day * kDaySeconds).value_or(0)};
  return known.offset;
}

}  // namespace rowtree::generate
