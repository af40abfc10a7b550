// Everything that is settled before the first row, from the mapping, the schemas and the table's fields.
#pragma once

#include <span>

#include "base/diagnostics.h"
#include "to_xml/mapped/grouping.h"
#include "to_xml/mapped/item_reader.h"
#include "xsd/model/schema_set.h"

namespace rowtree::mapped {

class CompiledMapping {
 public:
  /// Rows may be written by it only if there are no `problems`.
  CompiledMapping(const Mapping& given, xsd::SchemaSet& schemas, std::span<const table::Field> fields,
                  ItemReader& items, Diagnostics diagnostics);

  /// Reports what was inferred, and warns of what may not be meant.
  void report(Diagnostics diagnostics) const;
  /// The public `rowElement`: null, a path or an array of them.
  [[nodiscard]] Value row_element() const;
  [[nodiscard]] const table::Field& field_of(const Slot& slot) const { return links.fields()[slot.link().column]; }
  /// `column "Net" (line/@net)`
  [[nodiscard]] std::string describe_column(const Slot& slot) const;

  const Mapping& mapping;
  const xsd::Element& root;
  Problems problems;
  LinkTree links;
  ElementTree tree;
  Grouping grouping;
  /// What was linked automatically, from path to column.
  Value added_links = Value::object();
  /// `{ column, candidates }` for each column that nothing uses.
  Value unlinked = Value::array();

 private:
  void link_automatically(xsd::SchemaSet& schemas);
  void check_constant(Slot& slot, ItemReader& items, Diagnostics diagnostics);
  void check_types(const Slot& slot);
  void warn_of_repeated_amounts(Diagnostics diagnostics) const;
};

Value array_of(std::span<const std::string> texts);

}  // namespace rowtree::mapped
