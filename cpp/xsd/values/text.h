// The facet `whiteSpace`.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "base/text.h"

namespace rowtree::xsd {

enum class Whitespace : std::uint8_t { preserve, replace, collapse };

/// `text` itself if it needs no change, else a view of `scratch`.
std::string_view normalize(std::string_view text, Whitespace whitespace, std::string& scratch);

}  // namespace rowtree::xsd
