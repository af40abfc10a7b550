// Moments as seconds, and the offsets of a time zone.
#pragma once

#include <cstdint>
#include <limits>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/host.h"
#include "values/moments.h"

namespace rowtree::table {

inline constexpr std::int32_t kDaySeconds = 86'400;

/// Seconds on the moment's own clock, from 1970 or from midnight.
std::int64_t clock_seconds(const Moment& moment);
/// The reverse. False outside the years 1 to 9999.
bool set_clock(Moment& moment, std::int64_t seconds);

class Zone {
 public:
  /// Fails unless `name` is an offset, an IANA name, or empty for UTC.
  Zone(std::string_view name, Host& host);

  [[nodiscard]] bool is_given() const { return !name_.empty(); }
  [[nodiscard]] bool is_fixed() const { return fixed_offset_.has_value(); }
  /// Seconds east of UTC.
  std::int32_t offset_at(std::int64_t unix_seconds);

 private:
  struct Day {
    std::int64_t number = std::numeric_limits<std::int64_t>::min();
    std::int32_t offset = 0;
  };

  std::int32_t offset_at_start_of(std::int64_t day);

  Host* host_;
  std::string name_;
  std::optional<std::int32_t> fixed_offset_;
  /// The host's answers, by day number modulo the size.
  std::vector<Day> days_;
};

}  // namespace rowtree::table
