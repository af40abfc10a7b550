// Speed: warm
#include "xsd/values/numbers.h"

#include <cstdint>
#include <cstdlib>
#include <string>

#include "base/decimal.h"
#include "base/text.h"

namespace rowtree::xsd {

double round_to_floating(std::string_view text, bool is_32_bits) {
  // So few digits, and their power of ten, are exact, so one division rounds rightly.
  DecimalParts parts;
  std::string_view rest = text;
  if (take_decimal(rest, parts) && rest.empty() &&
      parts.whole.size() + parts.fraction.size() <= (is_32_bits ? 7U : 15U)) {
    double units = 0;
    double scale = 1;
    for (const char digit : parts.whole) units = (units * 10) + (digit - '0');
    for (const char digit : parts.fraction) {
      units = (units * 10) + (digit - '0');
      scale *= 10;
    }
    const double size = is_32_bits ? static_cast<float>(units) / static_cast<float>(scale) : units / scale;
    return parts.is_negative ? -size : size;
  }
  const std::string terminated(text);
  return is_32_bits ? std::strtof(terminated.c_str(), nullptr) : std::strtod(terminated.c_str(), nullptr);
}

bool is_floating(std::string_view text) {
  if (text == "INF" || text == "-INF" || text == "NaN") return true;
  DecimalParts mantissa;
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
