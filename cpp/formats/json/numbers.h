// The numbers of JSON on their way to JavaScript's.
#pragma once

#include <string_view>

#include "base/diagnostics.h"

namespace rowtree::json {

/// A whole number past 2^53, one with more than the 17 digits that programs print for a double, or one out of range.
bool is_too_long_for_double(std::string_view number);

/// What becomes of such a number in JSON that is written for `JSON.parse`.
struct LongNumbers {
  bool are_quoted = false;
  Diagnostics diagnostics;

  /// Appends it as a string, or else raises JSON_NUMBER_ROUNDED and appends it as it is.
  void append(Buffer& out, PaddedView number, const Position& position) const;
};

}  // namespace rowtree::json
