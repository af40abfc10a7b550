// Completes a layout from an outline: the record, the columns, and the numbers of repeats.
#pragma once

#include <vector>

#include "from_xml/flatten/roles.h"

namespace rowtree::flatten {

/// The elements that could be the record, best first. Fails if even the root is ignored.
std::vector<Id> rank_records(const Outline& outline);

/// Fills in what the user left open. Columns may add to `prefixes`.
Roles complete_layout(const Outline& outline, select::Prefixes& prefixes, Layout& layout, Diagnostics diagnostics);

}  // namespace rowtree::flatten
