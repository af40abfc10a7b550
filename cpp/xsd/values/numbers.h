// The spelling and order of `xs:float` and `xs:double`.
#pragma once

#include <string_view>

#include "xsd/values/order.h"

namespace rowtree::xsd {

bool is_floating(std::string_view text);
double round_to_floating(std::string_view text, bool is_32_bits);
/// Of two accepted spellings, each rounded to 32 or 64 bits as a validator does.
Order compare_floating(std::string_view left, std::string_view right, bool is_32_bits);

}  // namespace rowtree::xsd
