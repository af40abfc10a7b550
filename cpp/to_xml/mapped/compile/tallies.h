#pragma once

#include "to_xml/mapped/compile/grouping.h"

namespace rowtree::mapped {

/// For a grouping that has its scopes: settles what each computed slot reads, who keeps it, and their order.
void place_tallies(Grouping& grouping, const ElementTree& tree, Problems& problems);

}  // namespace rowtree::mapped
