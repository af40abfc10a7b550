// Functions on dates, times and durations (Functions and Operators 5.2, 10.5, 10.7 and 16).
#include "xpath/times.h"

#include <array>
#include <cstdlib>

#include "xpath/casts.h"
#include "xpath/functions/function.h"

namespace rowtree::xpath {
namespace {

enum class Part : std::uint8_t { year, month, day, hours, minutes, seconds, zone };

void give_part(Call& call, Part part) {
  const Item* value = call.item(0);
  if (value == nullptr) return;
  // A duration's parts all have its sign.
  const Civil civil = is_duration(value->type)
                          ? Civil{value->months() / 12, value->months() % 12, value->whole / kDay, value->whole % kDay}
                          : civil_of(*value);
  if (part == Part::seconds) {
    call.give(make_exact(Decimal(civil.clock % kMinute, 6), Type::decimal, call.arena()));
  } else if (part != Part::zone) {
    const std::array wholes{civil.year, civil.month, civil.day, civil.clock / kHour, civil.clock % kHour / kMinute};
    call.give_integer(wholes[std::to_underlying(part)]);
  } else if (value->zone != Item::kNoZone) {
    call.give(Item::of_duration(Type::day_time_duration, 0, value->zone * kMinute));
  }
}

template <Part kPart>
constexpr Function extractor(std::string_view name, std::string_view parameter) {
  return {name, parameter, Shape::other, [](Call& call) { give_part(call, kPart); }};
}

void adjust(Call& call) {
  if (call[0].empty()) return;
  std::int16_t zone = call.size() == 1 ? 0 : Item::kNoZone;
  if (const Item* offset = call.item(1)) {
    if (offset->whole % kMinute != 0 || std::abs(offset->whole) > 14 * kHour) {
      raise("FODT0003", {describe(*offset), " is not a time zone"});
    }
    zone = static_cast<std::int16_t>(offset->whole / kMinute);
  }
  call.give(in_zone(call[0][0], zone));
}

void combine(Call& call) {
  const Item* date = call.item(0);
  const Item* time = call.item(1);
  if (date == nullptr || time == nullptr) return;
  if (date->zone != time->zone && date->zone != Item::kNoZone && time->zone != Item::kNoZone) {
    raise("FORG0008", {describe(*date), " and ", describe(*time), " have different zones"});
  }
  call.give(Item::of_moment(Type::date_time, date->whole + time->whole,
                            date->zone == Item::kNoZone ? time->zone : date->zone));
}

void give_now(Call& call, Type type) { call.give(narrowed(moment_at(call.evaluator.host.now()), type)); }

constexpr auto kFunctions = std::to_array<Function>({
    extractor<Part::year>("years-from-duration", "duration?"),
    extractor<Part::month>("months-from-duration", "duration?"),
    extractor<Part::day>("days-from-duration", "duration?"),
    extractor<Part::hours>("hours-from-duration", "duration?"),
    extractor<Part::minutes>("minutes-from-duration", "duration?"),
    extractor<Part::seconds>("seconds-from-duration", "duration?"),
    extractor<Part::year>("year-from-dateTime", "dateTime?"),
    extractor<Part::month>("month-from-dateTime", "dateTime?"),
    extractor<Part::day>("day-from-dateTime", "dateTime?"),
    extractor<Part::hours>("hours-from-dateTime", "dateTime?"),
    extractor<Part::minutes>("minutes-from-dateTime", "dateTime?"),
    extractor<Part::seconds>("seconds-from-dateTime", "dateTime?"),
    extractor<Part::zone>("timezone-from-dateTime", "dateTime?"),
    extractor<Part::year>("year-from-date", "date?"),
    extractor<Part::month>("month-from-date", "date?"),
    extractor<Part::day>("day-from-date", "date?"),
    extractor<Part::zone>("timezone-from-date", "date?"),
    extractor<Part::hours>("hours-from-time", "time?"),
    extractor<Part::minutes>("minutes-from-time", "time?"),
    extractor<Part::seconds>("seconds-from-time", "time?"),
    extractor<Part::zone>("timezone-from-time", "time?"),
    {"adjust-dateTime-to-timezone", "dateTime? | dayTimeDuration?", Shape::other, adjust},
    {"adjust-date-to-timezone", "date? | dayTimeDuration?", Shape::other, adjust},
    {"adjust-time-to-timezone", "time? | dayTimeDuration?", Shape::other, adjust},
    {"dateTime", "date? time?", Shape::other, combine},
    {"current-dateTime", "", Shape::other, [](Call& call) { give_now(call, Type::date_time); }},
    {"current-date", "", Shape::other, [](Call& call) { give_now(call, Type::date); }},
    {"current-time", "", Shape::other, [](Call& call) { give_now(call, Type::time); }},
    {"implicit-timezone", "", Shape::other,
     [](Call& call) { call.give(Item::of_duration(Type::day_time_duration, 0, 0)); }},
});

}  // namespace

std::span<const Function> time_functions() { return kFunctions; }

}  // namespace rowtree::xpath
