#pragma once

#include "base/text.h"

namespace rowtree::table {
using rowtree::find_word, rowtree::folded, rowtree::is_digit, rowtree::to_lower, rowtree::trimmed;
}  // namespace rowtree::table
