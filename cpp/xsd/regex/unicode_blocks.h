// The blocks that a pattern may name. The host's RegExp knows categories, but not blocks.
#pragma once

#include <string_view>
#include <vector>

#include "xsd/regex/character_class.h"

namespace rowtree::xsd {

/// Appends the ranges of a block, named as after `\p{Is`. False if there is no such block.
bool append_block(std::string_view name, std::vector<CharacterRange>& ranges);

}  // namespace rowtree::xsd
