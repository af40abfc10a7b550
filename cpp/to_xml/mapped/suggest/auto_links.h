// Which items a table's headings stand for.
#pragma once

#include <string>
#include <vector>

#include "to_xml/mapped/compile/link_tree.h"
#include "xsd/model/schema_set.h"

namespace rowtree::mapped {

struct HeadingMatch {
  /// The paths to link the column to: none if it is in doubt.
  std::vector<std::string> sure;
  /// Best first.
  std::vector<std::string> candidates;
};

/// One for each field. A column that already fills an item is left alone.
std::vector<HeadingMatch> match_headings(xsd::SchemaSet& schemas, const xsd::Element& root, const Mapping& mapping,
                                         const LinkTree& links);

}  // namespace rowtree::mapped
