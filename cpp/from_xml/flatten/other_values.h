// The values that a layout's record and given columns do not reach by themselves.
#pragma once

#include <cstdint>
#include <vector>

#include "from_xml/flatten/roles.h"

namespace rowtree::flatten {

/// Prepares `roles` for the columns of the values outside the records, and gives the ancestors that hold them.
std::vector<Ancestor> find_ancestors(const Outline& outline, const Layout& layout, Roles& roles);

/// The paths of the outline that a column's path leads to.
std::vector<Id> follow_column(const Outline& outline, const Roles& roles, const select::Prefixes& prefixes,
                              const select::ColumnPath& path);

/// For each path, whether a given column has room for all its values.
std::vector<std::uint8_t> find_placed(const Outline& outline, const Roles& roles, const Layout& layout,
                                      const select::Prefixes& prefixes);

/// For a detected record with given columns or contexts: a note on the values that lie in no record and in no column.
void note_left_out(const Outline& outline, const Roles& roles, const Layout& layout, const select::Prefixes& prefixes,
                   Diagnostics diagnostics);

/// The loss of the values of `columns`, which no given column takes.
void warn_of_unplaced(const Outline& outline, const Columns& columns, Diagnostics diagnostics);

/// A header shows no prefix that the document does not have, unless two would then be the same.
void drop_invented_prefixes(const Outline& outline, Columns& columns);

}  // namespace rowtree::flatten
