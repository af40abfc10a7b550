// Speed: warm
#include "formats/json/numbers.h"

#include <algorithm>
#include <cstdint>

#include "base/hints.h"
#include "base/json.h"
#include "base/text.h"
#include "values/numbers.h"

namespace rowtree::json {

bool is_too_long_for_double(std::string_view number) {
  // Nothing shorter than 1e309 is out of range.
  constexpr std::size_t kAlwaysKept = 4;
  constexpr std::ptrdiff_t kMostDigits = 17;
  constexpr std::int64_t kLargestMagnitude = 308;
  constexpr std::int64_t kSmallestMagnitude = -324;
  if (number.size() <= kAlwaysKept) return false;
  const std::string_view digits = take_until(number, "eE");
  const std::size_t point = std::min(digits.find('.'), digits.size());
  if (number.empty() && point == digits.size()) return !table::fits_double(digits);
  const std::size_t first = digits.find_first_not_of("-0.");
  if (first == std::string_view::npos) return false;
  const std::string_view significant = digits.substr(first, digits.find_last_not_of("0.") + 1 - first);
  if (std::ranges::count_if(significant, is_digit) > kMostDigits) return true;
  const std::size_t start = std::min(number.find_first_not_of("eE+-"), number.size());
  const auto exponent = static_cast<std::int64_t>(number_up_to(number.substr(start), UINT32_MAX));
  const std::int64_t magnitude = static_cast<std::int64_t>(point) - static_cast<std::int64_t>(first) -
                                 (first < point ? 1 : 0) + (number.contains('-') ? -exponent : exponent);
  if (magnitude == kLargestMagnitude)
    return significant > (first + 1 == point ? "1.7976931348623157" : "17976931348623157");
  if (magnitude == kSmallestMagnitude) return significant.front() < '4';
  return magnitude > kLargestMagnitude || magnitude < kSmallestMagnitude;
}

ROWTREE_COLD void LongNumbers::append(Buffer& out, PaddedView number, const Position& position) const {
  if (are_quoted) return append_json_string(out, number);
  out.append(number);
  diagnostics.warn(make_error("JSON_NUMBER_ROUNDED", position,
                              {excerpt(number), " has more digits than a JavaScript number keeps"},
                              {Remedy("longNumbers", "text", "gives such numbers as strings")}));
}

}  // namespace rowtree::json
