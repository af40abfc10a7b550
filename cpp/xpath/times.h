// Dates, times and durations (Functions and Operators, section 10), to the microsecond. The implicit zone is UTC.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "xpath/item.h"
#include "xpath/numbers.h"

namespace rowtree::xpath {

inline constexpr std::int64_t kSecond = 1'000'000;
inline constexpr std::int64_t kMinute = 60 * kSecond;
inline constexpr std::int64_t kHour = 60 * kMinute;
inline constexpr std::int64_t kDay = 24 * kHour;

struct Civil {
  std::int64_t year = 0;
  std::int64_t month = 0;
  std::int64_t day = 0;
  /// Microseconds since midnight.
  std::int64_t clock = 0;
};

Civil civil_of(const Item& moment);
/// In UTC, for comparing.
std::int64_t instant_of(const Item& moment);
Item moment_at(std::int64_t unix_milliseconds);

/// Nothing if `text` is not spelled as `type`.
std::optional<Item> read_time(std::string_view text, Type type);
std::string time_text(const Item& value);
/// Drops the parts that `type` does not have. Both are moments, or both durations.
Item narrowed(const Item& value, Type type);
/// The same instant in another zone. A moment without a zone keeps its clock, and so does one that loses it.
Item in_zone(const Item& moment, std::int16_t zone);

/// Nothing if the operation is not defined for the two types.
std::optional<Item> calculate_times(Arithmetic operation, const Item& left, const Item& right, Arena& arena);

}  // namespace rowtree::xpath
