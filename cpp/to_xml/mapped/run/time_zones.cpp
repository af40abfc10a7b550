#include "to_xml/mapped/run/time_zones.h"

namespace rowtree::mapped {
namespace {

Error refusal(std::string_view cause, Remedies remedies = {}) { return make_error("", {}, {cause}, remedies); }

}  // namespace

bool TimeZones::changes(const table::Moment& moment) const {
  const bool needs_zone = mode_ == ZoneMode::always || (mode_ == ZoneMode::not_for_date && moment.has_time);
  return is_active() && needs_zone != moment.offset_minutes.has_value();
}

std::optional<Error> TimeZones::apply(table::Moment& moment) {
  if (!moment.has_date && !zone_.is_fixed()) {
    return refusal("has no date, so a named zone gives it no offset",
                   {Remedy("timeZone", "can be an offset, such as +01:00")});
  }
  return moment.offset_minutes ? remove_zone(moment) : add_zone(moment);
}

std::optional<Error> TimeZones::add_zone(table::Moment& moment) {
  // The offsets a day before and after are the only two that the clock can have had.
  const std::int64_t local = table::clock_seconds(moment);
  const std::int32_t before = zone_.offset_at(local - table::kDaySeconds);
  const std::int32_t after = zone_.offset_at(local + table::kDaySeconds);
  std::int32_t offset = before;
  if (before != after) {
    const bool fits_before = zone_.offset_at(local - before) == before;
    const bool fits_after = zone_.offset_at(local - after) == after;
    if (moment.has_time && fits_before == fits_after) {
      return refusal(fits_before ? "occurs twice in the time zone, as the clocks go back; give it an offset"
                                 : "does not occur in the time zone, as the clocks go forward");
    }
    if (!fits_before) offset = after;
  }
  if (offset % 60 != 0) return refusal("is from a time when the zone's offset had seconds, which XML cannot express");
  moment.offset_minutes = offset / 60;
  return {};
}

std::optional<Error> TimeZones::remove_zone(table::Moment& moment) {
  const std::int32_t offset = moment.offset_minutes.value_or(0) * 60;
  if (mode_ == ZoneMode::never && !zone_.is_given() && offset != 0) {
    return refusal("has an offset that would be dropped", {Remedy("timeZone", "names the zone to convert it to")});
  }
  moment.offset_minutes.reset();
  // A day stays that day: converting its midnight would move it.
  if (!moment.has_time) return {};
  const std::int64_t universal = table::clock_seconds(moment) - offset;
  if (table::set_clock(moment, universal + zone_.offset_at(universal))) return {};
  return refusal("falls outside the years 1 to 9999 in the time zone");
}

}  // namespace rowtree::mapped
