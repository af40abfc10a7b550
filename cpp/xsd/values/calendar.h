// The spelling and order of dates, times, their parts and durations.
#pragma once

#include <string_view>

#include "xsd/values/order.h"
#include "xsd/values/primitive.h"

namespace rowtree::xsd {

/// `primitive` is from `date_time` to `month`.
bool is_moment(std::string_view text, Primitive primitive);
bool is_duration(std::string_view text);

/// Of two accepted spellings.
Order compare_moments(std::string_view left, std::string_view right, Primitive primitive);
Order compare_durations(std::string_view left, std::string_view right);
/// `append_canonical` for a moment or a duration.
void append_canonical_time(Buffer& out, std::string_view text, Primitive primitive);

}  // namespace rowtree::xsd
