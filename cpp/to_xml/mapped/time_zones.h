// The options `timeZoneMode` and `timeZone`.
#pragma once

#include <array>
#include <cstdint>
#include <limits>
#include <optional>
#include <string_view>

#include "base/host.h"
#include "base/value.h"
#include "table/moments.h"

namespace rowtree::generate {

/// Seconds on the moment's own clock, from 1970 or from midnight.
std::int64_t clock_seconds(const table::Moment& moment);

class TimeZones {
 public:
  TimeZones(const Value& options, Host& host);

  [[nodiscard]] bool is_active() const { return mode_ != Mode::as_given; }
  /// Whether the mode asks for another zone than `moment` has.
  [[nodiscard]] bool changes(const table::Moment& moment) const;
  /// Makes that change. Returns why it cannot, to follow the value in a message, or else null.
  const char* apply(table::Moment& moment);

 private:
  enum class Mode : std::uint8_t { as_given, never, not_for_date, always };

  struct Day {
    std::int64_t number = std::numeric_limits<std::int64_t>::min();
    std::int32_t offset = 0;
  };

  const char* add_zone(table::Moment& moment);
  const char* remove_zone(table::Moment& moment);
  std::int32_t offset_at(std::int64_t unix_seconds);
  std::int32_t offset_at_start_of(std::int64_t day);

  Host* host_;
  Mode mode_ = Mode::as_given;
  /// The option as given; empty for none.
  std::string_view zone_;
  std::optional<std::int32_t> fixed_offset_;
  /// The host's answers, by day number modulo the size.
  std::array<Day, 4096> days_;
};

}  // namespace rowtree::generate
