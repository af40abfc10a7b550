#pragma once

#include "to_xml/mapped/compile/grouping.h"

namespace rowtree::mapped {

/// For a complete grouping: settles which table makes each scope's instances, and which tables add to them.
void assign_tables(Grouping& grouping, const Mapping& mapping, const Columns& columns, Problems& problems);

}  // namespace rowtree::mapped
