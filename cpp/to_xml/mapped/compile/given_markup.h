// Markup that is written as the user gives it, and so is read once before.
#pragma once

#include <string>
#include <string_view>

#include "to_xml/mapped/compile/element_tree.h"

namespace rowtree::mapped {

/// What keeps `text` from being the content of `element`, or nothing.
std::string fault_in_inner_xml(std::string_view text, const Element& element, const Mapping& mapping);
/// Fails unless the mapping's prolog may stand before a root.
void check_prolog(const Mapping& mapping);

}  // namespace rowtree::mapped
