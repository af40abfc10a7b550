// minOccurs and maxOccurs, for a part whose elements are written one after the other, each as often as it occurs.
#pragma once

#include <cstdint>
#include <span>
#include <string>

#include "to_xml/mapped/compile/element_tree.h"

namespace rowtree::mapped {

/// Empty if `part` allows its elements to occur as often as `counts` says, by element id. Else what is wrong.
std::string check_occurrences(const Part& part, std::span<const std::uint64_t> counts);

/// The paths of the part's elements: "a, b or c".
std::string list_elements(const Part& part);

}  // namespace rowtree::mapped
