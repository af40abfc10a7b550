// Numbers as people and spreadsheets spell them, read exactly: no value passes through a double.
#pragma once

#include <string_view>

#include "base/buffer.h"
#include "table/spelling.h"

namespace rowtree::table {

/// Appends `text`, which has no outer spaces, in the form `-1234.50`: no grouping, plus sign, leading zero or
/// exponent, and as many decimals as were written. Appends nothing unless the number is read.
Fit read_number(std::string_view text, char decimal_mark, Buffer& out);

/// The same for a number that may have a unit or a currency. With a currency it is at best `Fit::loose`.
Fit read_number(std::string_view text, const Spelling& spelling, Buffer& out);

/// Whether a JavaScript number gives back every digit of what `read_number` wrote.
bool fits_double(std::string_view number);

}  // namespace rowtree::table
