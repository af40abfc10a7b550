// Speed: warm
#include "values/clock.h"

#include <algorithm>
#include <chrono>

#include "base/error.h"
#include "base/text.h"

namespace rowtree::table {
namespace {

std::optional<std::int32_t> parse_offset(std::string_view zone) {
  if (zone.empty() || zone == "UTC" || zone == "Z") return 0;
  const std::string midnight = concat({"00:00:00", zone});
  Moment moment;
  if (!is_read(read_moment(midnight, {}, moment)) || !moment.offset_minutes) return std::nullopt;
  return *moment.offset_minutes * 60;
}

std::int64_t day_of(std::int64_t seconds) { return (seconds - (seconds < 0 ? kDaySeconds - 1 : 0)) / kDaySeconds; }

}  // namespace

std::int64_t clock_seconds(const Moment& moment) {
  const std::int64_t time = (moment.hour * 60 + moment.minute) * 60 + moment.second;
  if (!moment.has_date) return time;
  const std::chrono::sys_days day(std::chrono::year(moment.year) / moment.month / moment.day);
  return std::int64_t{day.time_since_epoch().count()} * kDaySeconds + time;
}

bool set_clock(Moment& moment, std::int64_t seconds) {
  constexpr std::int64_t kFirstDay = -719'162;
  constexpr std::int64_t kLastDay = 2'932'896;
  const std::int64_t day = day_of(seconds);
  if (day < kFirstDay || day > kLastDay) return false;
  const auto time = static_cast<int>(seconds - day * kDaySeconds);
  const std::chrono::year_month_day date{std::chrono::sys_days(std::chrono::days(day))};
  moment.year = static_cast<int>(date.year());
  moment.month = static_cast<int>(static_cast<unsigned>(date.month()));
  moment.day = static_cast<int>(static_cast<unsigned>(date.day()));
  moment.hour = time / 3600;
  moment.minute = time / 60 % 60;
  moment.second = time % 60;
  return true;
}

Zone::Zone(std::string_view name, Host& host)
    : host_(&host), name_(name), fixed_offset_(parse_offset(name)), days_(fixed_offset_ ? 0 : 4096) {
  // The engine knows others, but takes BST for Bangladesh, AST for Alaska and NST for New Zealand.
  constexpr std::string_view kPlainAbbreviations = "utc uct gmt wet cet met eet est mst hst jst eat cat prc roc rok";
  const bool is_abbreviation = name.size() == 3 && std::ranges::all_of(name, is_letter);
  if (!fixed_offset_ && is_abbreviation && !has_word(kPlainAbbreviations, lower_case(name))) {
    fail_option("timeZone", {"is ", excerpt(name),
                             ", an abbreviation that does not name one zone; give a zone such as "
                             "Europe/London, or an offset such as +01:00"});
  }
  if (fixed_offset_ || host.zone_offset(name, 0)) return;
  fail_option("timeZone",
              {"is ", excerpt(name), ", neither an offset such as +01:00 nor a zone such as Europe/Berlin"});
}

std::int32_t Zone::offset_at(std::int64_t unix_seconds) {
  if (fixed_offset_) return *fixed_offset_;
  const std::int64_t day = day_of(unix_seconds);
  const std::int32_t offset = offset_at_start_of(day);
  return offset == offset_at_start_of(day + 1) ? offset : host_->zone_offset(name_, unix_seconds).value_or(0);
}

std::int32_t Zone::offset_at_start_of(std::int64_t day) {
  Day& known = days_[static_cast<std::size_t>(day) % days_.size()];
  if (known.number != day) known = {.number = day, .offset = host_->zone_offset(name_, day * kDaySeconds).value_or(0)};
  return known.offset;
}

}  // namespace rowtree::table
