// The facet `whiteSpace`.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "base/text.h"

namespace rowtree::xsd {

using rowtree::has_word, rowtree::is_digit, rowtree::list_some, rowtree::lower_case, rowtree::take_until;
using rowtree::number_up_to, rowtree::take, rowtree::take_digits, rowtree::take_word;

enum class Whitespace : std::uint8_t { preserve, replace, collapse };

/// `text` itself if it needs no change, else a view of `scratch`.
std::string_view normalize(std::string_view text, Whitespace whitespace, std::string& scratch);

}  // namespace rowtree::xsd
