// Turns the paths of an outline into columns.
#pragma once

#include "from_xml/flatten/layout.h"
#include "from_xml/flatten/outline.h"
#include "from_xml/flatten/roles.h"

namespace rowtree::flatten {

/// Adds the columns of the records, unless some were given, and then those of the context.
void add_found_columns(const Outline& outline, const Roles& roles, select::Prefixes& prefixes, Layout& layout);

}  // namespace rowtree::flatten
