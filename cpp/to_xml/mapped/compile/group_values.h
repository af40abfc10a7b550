// The values that a group's rows have in common: the one that names the group, and those that a sum would repeat.
#pragma once

#include "to_xml/mapped/compile/grouping.h"

namespace rowtree::mapped {

/// For `Scope::identity`.
const Slot* identity_of(const Scope& scope, const Grouping& grouping, const Columns& columns);

/// Sets `Tally::shared` and `Tally::is_once`.
void find_shared_amounts(Grouping& grouping, const ElementTree& tree, const Mapping& mapping, Columns& columns,
                         Problems& problems);

}  // namespace rowtree::mapped
