// Everything that is settled before the first row: from the options, the schemas and the table's fields to a plan.
#pragma once

#include <span>

#include "base/context.h"
#include "to_xml/mapped/item_reader.h"
#include "to_xml/mapped/mapping.h"
#include "to_xml/mapped/plan.h"
#include "xsd/model/schema_set.h"

namespace rowtree::generate {

struct Blueprint {
  /// `plan` may be used only if `findings` has none.
  Blueprint(Context& context, xsd::SchemaSet& schemas, std::span<const table::Field> fields);

  /// The public `rowElement`: null, a path or an array of them.
  [[nodiscard]] Value row_element() const;

  const xsd::Element* root;
  Findings findings;
  Mapping mapping;
  ItemReader items;
  Plan plan;
  /// What `autoLink` added, from path to column.
  Value added_links = Value::object();
  /// `{ column, candidates }` for each column that nothing uses.
  Value unlinked = Value::array();

 private:
  void link_automatically(xsd::SchemaSet& schemas, bool adds_links);
  void check_slot(Slot& slot, Report& report);
};

}  // namespace rowtree::generate
