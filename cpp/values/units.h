// The currency or unit that stands beside a number.
#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace rowtree::table {

struct Amount {
  /// With its sign or brackets, wherever they stood: `-$18.87` and `($30.00)` give `-18.87` and `(30.00)`.
  std::string number;
  /// Empty if it was the unit that was taken off.
  std::string_view currency;
};

/// Nothing unless `text` has `unit`, or else a currency's sign or ISO 4217 code, before or behind its digits.
std::optional<Amount> split_amount(std::string_view text, std::string_view unit);

}  // namespace rowtree::table
