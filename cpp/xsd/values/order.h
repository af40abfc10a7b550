#pragma once

#include <cstdint>

namespace rowtree::xsd {

/// Some values have no order: NaN, a month beside 30 days, a time with a zone beside a near one without.
enum class Order : std::uint8_t { less, equal, greater, none };

constexpr Order order_of(std::int64_t left, std::int64_t right) {
  if (left == right) return Order::equal;
  return left < right ? Order::less : Order::greater;
}

}  // namespace rowtree::xsd
