// Writes a date or time by a pattern of `dateFormat` (values/date_format.h).
#pragma once

#include <string_view>

#include "base/buffer.h"
#include "values/moments.h"

namespace rowtree::table {

/// Whether the pattern has this letter, as `walk_pattern` gives it.
bool pattern_has(std::string_view pattern, char letter);

/// `has_half_days` is `pattern_has(pattern, 'a')`. False if the pattern needs a date, and the moment has none.
bool append_formatted(Buffer& out, const Moment& moment, std::string_view pattern, bool has_half_days);

}  // namespace rowtree::table
