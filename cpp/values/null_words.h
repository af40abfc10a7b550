#pragma once

#include <string_view>

namespace rowtree::table {

/// Whether trimmed text is one of the ways to write that there is no value: `NULL`, `n/a`, `-`, `***`.
bool looks_like_null(std::string_view text);

}  // namespace rowtree::table
