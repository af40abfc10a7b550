#include "to_xml/mapped/compile/compiled_mapping.h"

#include "to_xml/mapped/compile/given_markup.h"
#include "to_xml/mapped/compile/item_types.h"
#include "to_xml/mapped/compile/tree_builder.h"
#include "to_xml/mapped/suggest/auto_links.h"

namespace rowtree::mapped {

Value array_of(std::span<const std::string> texts) {
  Value array = Value::array();
  for (const std::string& text : texts) array.push(text);
  return array;
}

std::string shown(PaddedView value) {
  std::string text;
  for (const char byte : value) {
    if (static_cast<unsigned char>(byte) < kFirstTypeByte) text += byte;
    if (byte == kPieceEnd) text += ", ";
  }
  return text.empty() ? "blank" : excerpt(text);
}

CompiledMapping::CompiledMapping(const Mapping& given, xsd::SchemaSet& schemas, std::span<const Fields> tables,
                                 formula::Environment& formulas, ItemReader& items, Diagnostics diagnostics)
    : mapping(given),
      columns(given, tables, formulas, problems),
      implied(given.has_schema ? nullptr : std::make_unique<ImpliedSchema>(given)),
      links(given, columns, implied.get(), problems),
      root(implied ? implied->declare(schemas) : schemas.root(given.root)) {
  check_prolog(mapping);
  link_automatically(schemas);
  links.complete();
  tree = TreeBuilder(schemas, links, problems).build(root);
  grouping = group_rows(tree, mapping, columns, problems);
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
    unlinked_columns_.push_back(column);
    unlinked.push(Value::object({{"column", fields[column].name}, {"candidates", array_of(paths)}}));
  }
}

void CompiledMapping::check_constant(Slot& slot, ItemReader& items, Diagnostics diagnostics) {
  const std::string_view path = slot.step->path;
  if (slot.kind() == LinkKind::nil)
    problems.add("GENERATE_BAD_LINK", path, {path, " is an attribute, so its value cannot be null"});
  if (slot.kind() != LinkKind::constant) return;
  Reading reading;
  if (!items.read_copy(slot, slot.link().text, spelling_of(slot), reading)) {
    const Fault& refusal = items.refusal();
    problems.add("GENERATE_BAD_LINK", path, {"the value of ", slot.step->label(), ": ", refusal.cause},
                 refusal.remedies);
  }
  if (reading.characters_removed > 0) {
    diagnostics.warn(
        "GENERATE_CONSTANT_ALTERED", 0,
        {"the value of ", slot.step->label(), " has characters that XML cannot hold, so they must be removed"});
  }
  slot.fallback = std::move(reading.value);
  slot.has_fallback = true;
}

void CompiledMapping::check_types(const Slot& slot) {
  if (slot.kind() >= LinkKind::sum && slot.kind() != LinkKind::formula &&
      !field_fits({.type = table::Type::integer}, *slot.type)) {
    problems.add("GENERATE_TYPE_MISMATCH", slot.step->path,
                 {slot.step->label(), " takes xs:", slot.type->built_in, ", so it cannot hold a sum, count or index"});
  }
  if (slot.link().column == kNone) return;
  const table::Field& field = field_of(slot);
  const bool is_summed = slot.kind() == LinkKind::sum;
  if (is_summed ? field.type == table::Type::text || table::is_number(field.type) : field_fits(field, *slot.type))
    return;
  problems.add("GENERATE_TYPE_MISMATCH", slot.step->path,
               {columns.describe(slot.link().column), " has the type ", table::name_of(field.type), ", which cannot ",
                is_summed ? "be summed in " : "fill ", slot.step->label(), " (xs:", slot.type->built_in, ")"},
               {Remedy("overrides", "can change a column's type")});
}

void CompiledMapping::report(Diagnostics diagnostics) const {
  if (!added_links.keys().empty()) diagnostics.detect("links", added_links);
  if (!grouping.row_paths.empty() && mapping.tables[0].row_elements.empty())
    diagnostics.detect("rowElement", row_element());
  for (std::size_t at = 0; at < unlinked_columns_.size(); ++at) {
    const std::size_t column = unlinked_columns_[at];
    const std::size_t table = columns[column].table;
    const auto candidates = unlinked.items()[at]["candidates"].items();
    // The mapping of a round trip uses every column of values that it was made for, so this one was added since.
    const table::Field& field = columns.field(column);
    const bool is_added = mapping.has_exact_cells && field.heading != "_id" && field.heading != "_parent";
    diagnostics.warn(
        is_added ? "GENERATE_COLUMN_ADDED" : "GENERATE_UNLINKED_COLUMN", 0,
        {"column ", excerpt(table > 0 && !field.heading.empty() ? field.heading : field.name), table > 0 ? " of " : "",
         table > 0 ? std::string_view(mapping.tables[table].label) : "", " is not written, as no link uses it",
         candidates.empty() ? "" : "; it might be ", candidates.empty() ? "" : candidates.front().text()});
  }
}

std::vector<Remedy> CompiledMapping::filling_down(std::span<const std::size_t> blank) const {
  Value names = Value::array();
  for (std::size_t column = 0; column < columns.given().size(); ++column) {
    if (columns[column].table == 0 && columns.field(column).fills_down) names.push(columns.field(column).name);
  }
  for (const std::size_t column : blank) {
    const table::Field& field = columns.field(column);
    if (columns[column].source != Column::Source::cell || columns[column].table != 0 || field.is_computed ||
        field.fills_down)
      return {};
    names.push(field.name);
  }
  return {Remedy("fillDown", names, "repeats the value above")};
}

void CompiledMapping::append_comparable(Buffer& out, const Slot& slot, PaddedView value) const {
  if (slot.role == Slot::Role::operand && !value.empty()) {
    // A formula that multiplies by a rate gets the same from 19 and from 19.0.
    const bool is_canonical =
        static_cast<unsigned char>(value.back()) - kFirstTypeByte == std::to_underlying(table::CellType::number);
    const table::Field& field = field_of(slot);
    append_cell_key(out, value.substr(0, value.size() - 1),
                    field.type == table::Type::text ? table::Type::decimal : field.type,
                    is_canonical ? table::canonical_spelling() : field.spelling);
  } else if (slot.type == nullptr) {
    out.append(value);
  } else {
    while (!value.empty()) slot.type->append_key(out, take_piece(value));
  }
}

bool CompiledMapping::same_value(const Slot& slot, PaddedView left, PaddedView right) const {
  Buffer left_key;
  Buffer right_key;
  append_comparable(left_key, slot, left);
  append_comparable(right_key, slot, right);
  return left_key.view() == right_key.view();
}

Value CompiledMapping::row_element() const {
  const auto& paths = grouping.row_paths;
  return paths.size() > 1 ? array_of(paths) : paths.empty() ? Value() : Value(paths.front());
}

std::string CompiledMapping::describe_column(const Slot& slot) const {
  return concat({columns.describe(slot.link().column), " (", slot.step->label(), ")"});
}

}  // namespace rowtree::mapped
