// The spelling and order of `xs:decimal`, `xs:float` and `xs:double`.
#pragma once

#include <string_view>

#include "xsd/values/order.h"

namespace rowtree::xsd {

/// A decimal of any length, as views of its spelling.
struct Decimal {
  /// Never set for zero.
  bool is_negative = false;
  /// Without leading zeros.
  std::string_view whole;
  /// Without trailing zeros.
  std::string_view fraction;
};

/// Removes a decimal from the front of `rest`. False if there is none.
bool take_decimal(std::string_view& rest, Decimal& decimal);
/// Of two accepted spellings. Exact.
Order compare_decimals(std::string_view left, std::string_view right);
Order compare(const Decimal& left, const Decimal& right);

bool is_floating(std::string_view text);
/// Of two accepted spellings, each rounded to 32 or 64 bits as a validator does.
Order compare_floating(std::string_view left, std::string_view right, bool is_32_bits);

}  // namespace rowtree::xsd
