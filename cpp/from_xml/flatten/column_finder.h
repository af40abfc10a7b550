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
  /// The elements in the records that repeat, or that have mixed content, whether or not they make columns.
  repeated,
  mixed,
};

/// Adds to `columns`, in order of first appearance.
void find_columns(const Outline& outline, const Roles& roles, Wanted wanted, select::Prefixes& prefixes,
                  Columns& columns);

}  // namespace rowtree::flatten
