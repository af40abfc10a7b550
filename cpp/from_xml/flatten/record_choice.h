// Guesses which element is the record, and says what that guess leaves out.
#pragma once

#include <vector>

#include "from_xml/flatten/roles.h"

namespace rowtree::flatten {

/// The elements that could be the record, best first. Fails if even the root is ignored.
///
/// The best is the shallowest that repeats, and of those the most frequent, if it holds at least half of the values.
/// Otherwise it is the repeating one that holds the most.
std::vector<Id> rank_records(const Outline& outline);

/// Warns of the values that lie in no record and in no column.
void warn_of_left_out(const Outline& outline, const Roles& roles, const Layout& layout,
                      const select::Prefixes& prefixes, Diagnostics diagnostics);

}  // namespace rowtree::flatten
