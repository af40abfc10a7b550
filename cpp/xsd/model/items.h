// What a path can lead to under an element: its attributes and children as a flat list, for people to choose from.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "xsd/model/model.h"
#include "xsd/model/schema_set.h"

namespace rowtree::xsd {

struct Branch {
  /// Both from 1.
  std::uint32_t choice = 0;
  std::uint32_t number = 0;
  bool is_required = false;
  bool repeats = false;
};

struct Item {
  /// A wildcard has neither.
  const Element* element = nullptr;
  const Attribute* attribute = nullptr;
  /// Where it is declared or referred to.
  const Node* node = nullptr;
  /// As in a path, without a position: `name`, `@name`, `*`.
  std::string name;
  /// Where a name comes again in a sequence, the later item's instances are counted on from the earlier one's.
  std::uint32_t first_position = 1;
  /// With the groups around it counted in, in the branch where it lies.
  std::uint32_t min_occurs = 1;
  std::uint32_t max_occurs = 1;
  /// Outermost first. A substitution group counts as a choice.
  std::vector<Branch> branches;
  const Element* head = nullptr;
  /// Empty when every `xsi:type` of the parent has it.
  std::vector<const Type*> only_for_types;

  /// `name`, with its position if that is not the first.
  [[nodiscard]] std::string step() const;
};

/// Of the declared type and of all its alternatives. Throws if the element's type cannot be resolved.
std::vector<Item> items_of(SchemaSet& schemas, const Element& element);

}  // namespace rowtree::xsd
