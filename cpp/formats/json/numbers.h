// The numbers of JSON on their way to JavaScript's.
#pragma once

#include <string_view>

#include "base/diagnostics.h"

namespace rowtree::json {

/// A whole number past 2^53, one with more than the 17 digits that programs print for a double, or one out of range.
bool is_too_long_for_double(std::string_view number);

/// JSON_NUMBER_ROUNDED.
void warn_of_rounding(std::string_view number, const Position& position, Diagnostics diagnostics);

}  // namespace rowtree::json
