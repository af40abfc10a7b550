// The loss of characters that XML cannot hold.
#pragma once

#include <cstdint>
#include <string_view>

#include "base/diagnostics.h"

namespace rowtree {

/// Raises CHARACTERS_REMOVED for the first such character in a cell. False if it has none.
bool report_forbidden_character(Diagnostics diagnostics, std::uint64_t line, std::string_view column,
                                std::string_view cell);

}  // namespace rowtree
