// Which elements are written, and with what values: for one row, or for one instance of a scope.
#pragma once

#include <vector>

#include "to_xml/mapped/compile/grouping.h"
#include "to_xml/mapped/run/packing.h"

namespace rowtree::mapped {

/// The rows of an instance are merged by a bitwise or.
enum Presence : std::uint8_t { kAbsent = 0, kNil = 1, kPresent = 3 };

inline bool is_written(const Slot& slot, const std::vector<std::uint8_t>& presence) {
  return presence[slot.element->id] == kPresent ||
         (presence[slot.element->id] == kNil && slot.role != Slot::Role::text);
}

struct Contents {
  explicit Contents(const ElementTree& tree) : presence(tree.elements.size()), values(tree.slots.size()) {}

  /// Appends the scope's share as a record: a byte for each element, then each value after its length.
  void pack(const Scope& scope, Buffer& out) const;
  /// Reads such a record, into which the values then point. Returns its end.
  const char* unpack(const Scope& scope, const char* record);

  /// By element id.
  std::vector<std::uint8_t> presence;
  /// By slot id. Empty for a blank, and for a slot whose element is absent.
  std::vector<PaddedView> values;
};

}  // namespace rowtree::mapped
