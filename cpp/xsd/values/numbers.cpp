// Speed: warm
#include "xsd/values/numbers.h"

#include <cstdint>
#include <cstdlib>
#include <string>

#include "xsd/values/text.h"

namespace rowtree::xsd {
namespace {

double round_to_floating(std::string_view text, bool is_32_bits) {
  const std::string terminated(text);
  return is_32_bits ? std::strtof(terminated.c_str(), nullptr) : std::strtod(terminated.c_str(), nullptr);
}

}  // namespace

bool take_decimal(std::string_view& rest, Decimal& decimal) {
  const bool has_minus = take(rest, '-');
  if (!has_minus) take(rest, '+');
  std::string_view whole = take_digits(rest);
  std::string_view fraction = take(rest, '.') ? take_digits(rest) : std::string_view();
  if (whole.empty() && fraction.empty()) return false;
  while (whole.starts_with('0')) whole.remove_prefix(1);
  while (fraction.ends_with('0')) fraction.remove_suffix(1);
  decimal = {.is_negative = has_minus && !(whole.empty() && fraction.empty()), .whole = whole, .fraction = fraction};
  return true;
}

Order compare(const Decimal& left, const Decimal& right) {
  if (left.is_negative != right.is_negative) return left.is_negative ? Order::less : Order::greater;
  std::int64_t difference = std::ssize(left.whole) - std::ssize(right.whole);
  if (difference == 0) difference = left.whole.compare(right.whole);
  if (difference == 0) difference = left.fraction.compare(right.fraction);
  return order_of(left.is_negative ? -difference : difference, 0);
}

Order compare_decimals(std::string_view left, std::string_view right) {
  Decimal left_number;
  Decimal right_number;
  take_decimal(left, left_number);
  take_decimal(right, right_number);
  return compare(left_number, right_number);
}

bool is_floating(std::string_view text) {
  if (text == "INF" || text == "-INF" || text == "NaN") return true;
  Decimal mantissa;
  if (!take_decimal(text, mantissa)) return false;
  if (take(text, 'e') || take(text, 'E')) {
    if (!take(text, '-')) take(text, '+');
    if (take_digits(text).empty()) return false;
  }
  return text.empty();
}

Order compare_floating(std::string_view left, std::string_view right, bool is_32_bits) {
  // In XSD 1.0, NaN equals itself.
  if (left == right) return Order::equal;
  const double left_number = round_to_floating(left, is_32_bits);
  const double right_number = round_to_floating(right, is_32_bits);
  if (left_number == right_number) return Order::equal;
  if (left_number < right_number) return Order::less;
  return left_number > right_number ? Order::greater : Order::none;
}

}  // namespace rowtree::xsd
