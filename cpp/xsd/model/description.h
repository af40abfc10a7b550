// Items as `inspectXsd` shows them. The members are documented in js/functions/xsd/types.ts.
#pragma once

#include <string_view>

#include "base/value.h"
#include "xsd/model/items.h"
#include "xsd/model/schema_set.h"

namespace rowtree::xsd {

/// A fault in the item's type becomes its `problem`.
Value describe(SchemaSet& schemas, const Item& item, std::string_view path);
Value describe_root(const Element& element);

}  // namespace rowtree::xsd
