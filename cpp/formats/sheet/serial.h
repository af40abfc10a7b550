// Dates and times as a sheet stores them: days since an epoch, with the time as a fraction (ECMA-376 part 1, 18.17.4).
#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

#include "base/buffer.h"
#include "values/moments.h"

namespace rowtree::sheet {

inline constexpr std::int64_t kMillisecondsPerDay = 86'400'000;

enum class DateSystem : std::uint8_t {
  /// Day 1 is 1 January 1900, and day 60 is a 29 February that never was.
  from_1900,
  /// Day 0 is 30 December 1899, which is the same from March 1900 on.
  from_1899,
  from_1904,
};

struct Serial {
  std::int64_t day = 0;
  /// Of that day, from 0.
  std::int64_t milliseconds = 0;

  static Serial from_milliseconds(std::int64_t since_epoch);
  /// Its zone is ignored, and its fraction is cut to milliseconds.
  static Serial of(const table::Moment& moment, DateSystem system);
  /// `PT37H30M` or `-P1DT2.5S`. Nothing for one with years or months.
  static std::optional<Serial> of_duration(std::string_view text);

  /// As ISO 8601. False, with nothing appended, if a date is wanted and the day is none.
  bool append_moment(Buffer& out, DateSystem system, bool with_date, bool with_time,
                     std::optional<int> offset_minutes) const;
  /// As a spreadsheet shows `[hh]:mm:ss`.
  void append_duration(Buffer& out) const;
  /// As a cell stores it. It is not negative.
  void append_number(Buffer& out) const;
};

}  // namespace rowtree::sheet
