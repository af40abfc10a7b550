#include "to_xml/mapped/compiled_mapping.h"

#include "to_xml/mapped/auto_links.h"
#include "to_xml/mapped/item_types.h"
#include "to_xml/mapped/tree_builder.h"

namespace rowtree::mapped {

Value array_of(std::span<const std::string> texts) {
  Value array = Value::array();
  for (const std::string& text : texts) array.push(text);
  return array;
}

CompiledMapping::CompiledMapping(const Mapping& given, xsd::SchemaSet& schemas, std::span<const table::Field> fields,
                                 ItemReader& items, Diagnostics diagnostics)
    : mapping(given), root(schemas.root(given.root)), links(given, fields, problems) {
  link_automatically(schemas);
  links.complete();
  tree = TreeBuilder(schemas, links, problems).build(root);
  grouping = group_rows(tree, mapping, problems);
  for (Slot* slot : tree.slots) {
    check_constant(*slot, items, diagnostics);
    if (slot->type != nullptr) check_types(*slot);
  }
}

void CompiledMapping::link_automatically(xsd::SchemaSet& schemas) {
  const auto fields = links.fields();
  std::vector<HeadingMatch> matches(fields.size());
  if (mapping.auto_link) matches = match_headings(schemas, root, mapping, links);
  for (std::size_t column = 0; column < fields.size(); ++column) {
    const auto& [sure, paths] = matches[column];
    for (const std::string& path : sure) {
      if (links.link_column(path, column)) added_links.add(path, fields[column].name);
    }
    if (links.uses_column(column)) continue;
    unlinked.push(Value::object({{"column", fields[column].name}, {"candidates", array_of(paths)}}));
  }
}

void CompiledMapping::check_constant(Slot& slot, ItemReader& items, Diagnostics diagnostics) {
  const std::string_view path = slot.step->path;
  if (slot.kind() == LinkKind::nil)
    problems.add("GENERATE_BAD_LINK", path, {path, " is an attribute, so its value cannot be null"});
  if (slot.kind() != LinkKind::constant) return;
  Reading reading;
  if (!items.read_exact(slot, slot.link().text, reading)) {
    const Fault& refusal = items.refusal();
    problems.add("GENERATE_BAD_LINK", path, {"the value of ", slot.step->label(), ": ", refusal.cause},
                 refusal.remedies);
  }
  if (reading.characters_removed > 0) {
    diagnostics.warn("GENERATE_CONSTANT_ALTERED", 0,
                     {"characters that XML forbids were removed from the value of ", slot.step->label()});
  }
  slot.fallback = std::move(reading.value);
  slot.has_fallback = true;
}

void CompiledMapping::check_types(const Slot& slot) {
  if (slot.kind() >= LinkKind::sum && !field_fits({.type = table::Type::integer}, *slot.type)) {
    problems.add("GENERATE_TYPE_MISMATCH", slot.step->path,
                 {slot.step->label(), " takes xs:", slot.type->built_in, ", so it cannot hold a sum, count or index"});
  }
  if (slot.link().column == kNone) return;
  const table::Field& field = field_of(slot);
  const bool is_summed = slot.kind() == LinkKind::sum;
  if (is_summed ? field.type == table::Type::text || table::is_number(field.type) : field_fits(field, *slot.type))
    return;
  problems.add("GENERATE_TYPE_MISMATCH", slot.step->path,
               {"column ", excerpt(field.name), " has the type ", table::name_of(field.type), ", which cannot ",
                is_summed ? "be summed in " : "fill ", slot.step->label(), " (xs:", slot.type->built_in, ")"},
               {Remedy("overrides", "can change a column's type")});
}

void CompiledMapping::report(Diagnostics diagnostics) const {
  if (!added_links.keys().empty()) diagnostics.detect("links", added_links);
  if (!grouping.row_paths.empty() && mapping.row_elements.empty()) diagnostics.detect("rowElement", row_element());
  for (const Value& column : unlinked.items()) {
    const auto candidates = column["candidates"].items();
    diagnostics.warn("GENERATE_UNLINKED_COLUMN", 0,
                     {"column ", excerpt(column["column"].text()), " is not written, as no link uses it",
                      candidates.empty() ? "" : "; it might be ", candidates.empty() ? "" : candidates.front().text()});
  }
  warn_of_repeated_amounts(diagnostics);
}

/// An order's shipping cost stands in each of its rows, so a sum of that column has it several times.
void CompiledMapping::warn_of_repeated_amounts(Diagnostics diagnostics) const {
  std::vector<const Slot*> group_slots(links.fields().size());
  for (const Slot* slot : tree.slots) {
    if (slot->kind() != LinkKind::column || slot->role == Slot::Role::document_id) continue;
    const Scope& scope = grouping.scope_of(*slot->element);
    if (!scope.is_per_row && grouping.of(*scope.element).leads_to_rows) group_slots[slot->link().column] = slot;
  }
  for (const Slot* slot : tree.slots) {
    if (slot->kind() != LinkKind::sum || grouping.of(*slot).keeper->is_per_row) continue;
    if (const Slot* shared = group_slots[slot->link().column]) {
      diagnostics.warn("GENERATE_SUM_REPEATS", 0,
                       {"the sum in ", slot->step->label(), " adds ", describe_column(*shared),
                        " once for every row, although a group of rows writes it only once"});
    }
  }
}

Value CompiledMapping::row_element() const {
  const auto& paths = grouping.row_paths;
  return paths.size() > 1 ? array_of(paths) : paths.empty() ? Value() : Value(paths.front());
}

std::string CompiledMapping::describe_column(const Slot& slot) const {
  return concat({"column ", excerpt(field_of(slot).name), " (", slot.step->label(), ")"});
}

}  // namespace rowtree::mapped
