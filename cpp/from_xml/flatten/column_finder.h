// Turns the paths of an outline into columns.
#pragma once

#include <cstdint>

#include "from_xml/flatten/layout.h"
#include "from_xml/flatten/outline.h"
#include "from_xml/flatten/roles.h"

namespace rowtree::flatten {

enum class Wanted : std::uint8_t {
  values,
  context,
  /// The values outside the records, by `Roles::outer_namespaces`.
  outside,
  /// The elements in the records that repeat, that have mixed content or that have stray text, whether or not they make
  /// columns.
  repeated,
  mixed,
  stray,
  /// Each path in the records, whatever it holds.
  every,
};

/// Adds to `columns`, in order of first appearance.
void find_columns(const Outline& outline, const Roles& roles, Wanted wanted, select::Prefixes& prefixes,
                  Columns& columns);

}  // namespace rowtree::flatten
