// The numbers of JSON on their way to JavaScript's.
#pragma once

#include <string_view>

#include "base/diagnostics.h"

namespace rowtree::json {

/// A whole number past 2^53, one with more than the 17 digits that programs print for a double, or one out of range.
bool is_too_long_for_double(std::string_view number);

/// A canonical number as JavaScript would print it: 1.50 is 1.5.
inline PaddedView without_final_zeros(PaddedView number) {
  if (number.back() != '0' || !number.contains('.')) return number;
  const std::size_t last = number.find_last_not_of('0');
  return number.slice(0, number[last] == '.' ? last : last + 1);
}

/// What becomes of a number that is too long for a double, in JSON that is written for `JSON.parse`.
struct LongNumbers {
  bool are_quoted = false;
  Diagnostics diagnostics;

  /// Appends it as a string, or else raises JSON_NUMBER_ROUNDED and appends it as it is.
  void append(Buffer& out, PaddedView number, const Position& position) const;
};

}  // namespace rowtree::json
