// Dates and times as people and spreadsheets spell them.
#pragma once

#include <optional>
#include <string_view>

#include "base/buffer.h"
#include "values/spelling.h"

namespace rowtree::table {

/// A date, a time of day, or both.
struct Moment {
  bool has_date = false;
  bool has_time = false;
  int year = 0;
  int month = 0;
  int day = 0;
  int hour = 0;
  int minute = 0;
  int second = 0;
  /// The digits after the seconds, in the text that was read.
  std::string_view fraction;
  /// East of UTC.
  std::optional<int> offset_minutes;
};

inline constexpr std::string_view kDayFirst = "d/M/yyyy";
inline constexpr std::string_view kMonthFirst = "M/d/yyyy";

/// The usual case, which needs no reading: a real date as `append_moment` would write it. Leap days are left to that.
bool is_plain_date(std::string_view text);

/// Reads `text`, which has no outer spaces. Never `Fit::loose`. When it is ambiguous, `has_date` and `has_time` hold.
Fit read_moment(std::string_view text, std::string_view date_format, Moment& moment);

/// The same, with the month names of its language.
Fit read_spelled_moment(std::string_view text, const Spelling& spelling, Moment& moment);

/// As ISO 8601 and XML Schema write it: `2026-03-01`, `14:05:00.25`, `2026-03-01T14:05:00+01:00`; UTC is `Z`.
void append_moment(Buffer& out, const Moment& moment);

}  // namespace rowtree::table
