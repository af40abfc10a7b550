// Tables that together hold a whole document: one for the root, and one for each element that repeats.
#pragma once

#include <string>
#include <vector>

#include "from_xml/flatten/outline.h"

namespace rowtree::flatten {

struct RelatedTables {
  /// In order of first appearance, and so each after its parent.
  std::vector<Layout> layouts;
  std::vector<std::string> names;
  /// The path of the outline that each has as its record.
  std::vector<Id> records;
};

/// Each table is `model` with a record and columns. These may add to `prefixes`, and the records to the document's.
RelatedTables find_related_tables(const Outline& outline, const Layout& model, select::Prefixes& prefixes);

}  // namespace rowtree::flatten
