// Adds or removes the zones of dates and times, as a mapping's `zone_mode` asks.
#pragma once

#include <optional>

#include "base/error.h"
#include "to_xml/mapped/compile/mapping.h"
#include "values/clock.h"

namespace rowtree::mapped {

class TimeZones {
 public:
  TimeZones(const Mapping& mapping, Host& host) : mode_(mapping.zone_mode), zone_(mapping.time_zone, host) {}

  [[nodiscard]] bool is_active() const { return mode_ != ZoneMode::as_given; }
  /// Whether the mode asks for another zone than `moment` has.
  [[nodiscard]] bool changes(const table::Moment& moment) const;
  /// Makes that change. Returns why it cannot, to follow the value in a message.
  std::optional<Error> apply(table::Moment& moment);

 private:
  std::optional<Error> add_zone(table::Moment& moment);
  std::optional<Error> remove_zone(table::Moment& moment);

  ZoneMode mode_;
  table::Zone zone_;
};

}  // namespace rowtree::mapped
