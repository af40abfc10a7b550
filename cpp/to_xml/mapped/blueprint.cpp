#include "to_xml/mapped/blueprint.h"

#include "to_xml/mapped/auto_links.h"
#include "to_xml/mapped/item_types.h"

namespace rowtree::generate {

Blueprint::Blueprint(Context& context, xsd::SchemaSet& schemas, std::span<const table::Field> fields)
    : root(&schemas.root(context.options["root"].text())), mapping(context.options, fields, findings), items(context) {
  link_automatically(schemas, context.options["autoLink"].boolean());
  mapping.complete();
  plan_tree(plan, schemas, *root, mapping, findings);
  plan_scopes(plan, mapping, findings);
  for (Slot* slot : plan.slots) check_slot(*slot, context.report);
}

[[gnu::noinline]] void Blueprint::link_automatically(xsd::SchemaSet& schemas, bool adds_links) {
  const auto fields = mapping.fields();
  std::vector<ItemIndex::Matches> matches(fields.size());
  xml::NameMap claims;
  if (adds_links) {
    const ItemIndex index(schemas, *root);
    for (std::size_t column = 0; column < fields.size(); ++column) {
      if (mapping.links_column(column)) continue;
      matches[column] = index.find(fields[column]);
      if (matches[column].is_unique) ++claims[matches[column].paths.front()];
    }
  }
  for (std::size_t column = 0; column < fields.size(); ++column) {
    const auto& [paths, is_unique] = matches[column];
    if (is_unique && claims[paths.front()] == 1 && mapping.link_column(paths.front(), column)) {
      added_links.add(paths.front(), fields[column].name);
    }
    if (mapping.uses_column(column)) continue;
    Value candidates = Value::array();
    for (const std::string& path : paths) candidates.push(path);
    unlinked.push(Value::object({{"column", fields[column].name}, {"candidates", candidates}}));
  }
}

[[gnu::noinline]] void Blueprint::check_slot(Slot& slot, Report& report) {
  const Link& link = slot.link();
  const std::string_view path = slot.step->path;
  if (link.kind == Link::Kind::nil) {
    findings.add_problem("GENERATE_BAD_LINK", path, {path, " is an attribute, so its `value` cannot be null"});
  }
  if (link.kind == Link::Kind::constant) {
    Reading reading;
    if (!items.read_exact(slot, link.text, reading)) {
      findings.add_problem("GENERATE_BAD_LINK", path, {"the `value` of ", slot.step->label(), ": ", items.refusal()});
    }
    if (reading.characters_removed > 0) {
      report.warn("GENERATE_CONSTANT_ALTERED", 0,
                  {"characters that XML forbids were removed from the `value` of ", slot.step->label()});
    }
    slot.fallback = std::move(reading.value);
    slot.has_fallback = true;
  }
  if (slot.type == nullptr) return;
  if (link.kind >= Link::Kind::sum && !field_fits({.type = table::Type::integer}, *slot.type)) {
    findings.add_problem(
        "GENERATE_TYPE_MISMATCH", path,
        {slot.step->label(), " takes xs:", slot.type->built_in, ", so it cannot hold a sum, count or index"});
  }
  if (link.column == kNone) return;
  const table::Field& field = mapping.fields()[link.column];
  const bool is_summed = link.kind == Link::Kind::sum;
  if (is_summed ? field.type != table::Type::text && !table::is_number(field.type) : !field_fits(field, *slot.type)) {
    findings.add_problem("GENERATE_TYPE_MISMATCH", path,
                         {"column ", excerpt(field.name), " has the type ", table::name_of(field.type),
                          ", which cannot ", is_summed ? "be summed in " : "fill ", slot.step->label(),
                          " (xs:", slot.type->built_in, "); `overrides` can change a column's type"});
  }
}

Value Blueprint::row_element() const {
  if (plan.row_paths.size() <= 1) return plan.row_paths.empty() ? Value() : Value(plan.row_paths.front());
  Value paths = Value::array();
  for (const std::string& path : plan.row_paths) paths.push(path);
  return paths;
}

}  // namespace rowtree::generate
