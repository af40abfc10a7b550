// The spelling and order of dates, times, their parts and durations.
#pragma once

#include <cstdint>
#include <string_view>

#include "base/decimal.h"
#include "xsd/values/order.h"
#include "xsd/values/primitive.h"

namespace rowtree::xsd {

/// Seconds from the origin of `days_before`, or for a time from midnight; in UTC if it has a zone.
struct Moment {
  std::int64_t seconds = 0;
  /// Less than a second.
  DecimalParts fraction;
  bool has_zone = false;
  /// Seconds east of UTC.
  std::int64_t offset = 0;
};

struct Duration {
  std::int64_t months = 0;
  Moment rest;
};

/// From March of the year 0 to the start of a month, which is counted from January of that year.
std::int64_t days_before(std::int64_t month);

/// Both are false for a text that is spelled otherwise.
bool read_moment(std::string_view text, Primitive primitive, Moment& moment);
bool read_duration(std::string_view text, Duration& duration);

/// `primitive` is from `date_time` to `month`.
bool is_moment(std::string_view text, Primitive primitive);
bool is_duration(std::string_view text);

/// Of two accepted spellings.
Order compare_moments(std::string_view left, std::string_view right, Primitive primitive);
Order compare_durations(std::string_view left, std::string_view right);
/// `append_canonical` for a moment or a duration.
void append_canonical_time(Buffer& out, std::string_view text, Primitive primitive);

}  // namespace rowtree::xsd
