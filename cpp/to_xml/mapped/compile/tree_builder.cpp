#include "to_xml/mapped/compile/tree_builder.h"

#include <algorithm>
#include <utility>

#include "to_xml/mapped/compile/content_builder.h"

namespace rowtree::mapped {
namespace {

constexpr std::size_t kMostElements = 200'000;
/// Keeps every walk of the tree within the stack.
constexpr std::size_t kMostLevels = 600;

LinkStep* find_step(const LinkStep& parent, std::string_view name) {
  const auto found = parent.named(name);
  return found.empty() ? nullptr : found.front();
}

std::string step_name(const xsd::Attribute& attribute) {
  return concat({attribute.name.uri == xsd::kXmlNamespace ? "@xml:" : "@", attribute.name.local});
}

bool has_name(const std::vector<std::string>& names, std::string_view name) {
  return std::ranges::find(names, name) != names.end();
}

std::string list_types(std::span<const xsd::Type* const> types) {
  std::vector<std::string> names;
  for (const xsd::Type* type : types) names.emplace_back(type->name.local);
  return names.empty() ? "a type derived from its own" : list_choices(names);
}

bool has_wildcard(const xsd::Particle* particle) {
  return particle != nullptr &&
         (particle->kind == xsd::Particle::Kind::wildcard || std::ranges::any_of(particle->children, has_wildcard));
}

/// A name in the schema's own text depends on the prefixes declared there, which the document does not share.
bool holds_names(const xsd::SimpleType& type) {
  return (type.variety == xsd::Variety::list ? *type.members.front() : type).primitive == xsd::Primitive::qname;
}

void give_fallback(Slot& slot, std::optional<std::string_view> value, Problems& problems) {
  if (holds_names(*slot.type)) {
    if (!slot.declaration->fixed) return;
    problems.add("XSD_UNSUPPORTED", slot.step->path,
                 {slot.step->label(), " has a fixed xs:QName value, which is not supported"});
  }
  slot.has_fallback = value.has_value();
  slot.has_fallback |= slot.step->keeps_empty && slot.type->accepts("");
  slot.fallback.append(value.value_or(""));
}

/// The slots at and below `element`.
void collect_slots(const Element& element, std::vector<const Slot*>& slots) {
  for (const Slot* slot : element.slots) slots.push_back(slot);
  for (const Element* child : element.children) collect_slots(*child, slots);
}

}  // namespace

void TreeBuilder::descend(const LinkStep& step) {
  if (++depth_ <= kMostLevels && tree_.made_elements.size() <= kMostElements) return;
  fail("LIMIT_MAPPING", {},
       {"the links and what the schema requires around them come to more than ", kMostElements, " elements or ",
        kMostLevels, " levels of elements and groups, at ", excerpt(step.label())});
}

ElementTree TreeBuilder::build(const xsd::Element& root) {
  Element& top = new_element(nullptr);
  Element& document = build_element(root, links.root());
  top.content = {
      {.min_occurs = 0, .max_occurs = xsd::kUnbounded, .elements = {&document}, .all_elements = {&document}}};
  top.children = {&document};
  document.parent = &top;
  document.max_occurs = xsd::kUnbounded;
  new_slot(document, Slot::Role::document_id, links.document_id());
  number(top);

  // A step may be placed by any variant or branch, so only now is it known which are not.
  NameMap reported;
  for (const auto& element : tree_.made_elements) {
    if (element->declaration == nullptr || std::ranges::all_of(element->step->children, &LinkStep::is_placed)) continue;
    if (reported.try_emplace(element->step->path, 0).second) report_unplaced(*element, root.name.local);
  }

  // Variants and branches may lack the same item.
  NameMap listed;
  for (auto& paths : std::exchange(problems.open, {})) {
    std::string key;
    for (const std::string& path : paths) key += concat({path, " "});
    if (listed.try_emplace(key, 0).second) problems.open.push_back(std::move(paths));
  }
  return std::move(tree_);
}

void TreeBuilder::number(Element& element) {
  element.id = tree_.elements.size();
  tree_.elements.push_back(&element);
  for (Slot* slot : element.slots) {
    slot->id = tree_.slots.size();
    tree_.slots.push_back(slot);
  }
  for (Element* child : element.children) number(*child);
  element.end_id = tree_.elements.size();
}

Element& TreeBuilder::new_element(LinkStep* step) {
  Element& element = *tree_.made_elements.emplace_back(std::make_unique<Element>());
  element.step = step;
  return element;
}

Slot& TreeBuilder::new_slot(Element& element, Slot::Role role, LinkStep& step) {
  Slot& slot = *tree_.made_slots.emplace_back(std::make_unique<Slot>());
  slot.role = role;
  slot.step = &step;
  slot.element = &element;
  // Where an element's own text is linked, that decides, and its attributes do not.
  const Link& text = element.step->link;
  const bool has_text = text.kind != LinkKind::none && text.kind != LinkKind::nil &&
                        !(text.kind == LinkKind::constant && text.text.empty());
  const bool yields = role == Slot::Role::attribute && has_text && !element.type->is_mixed && !links.has_exact_cells();
  slot.decides = step.link.kind == LinkKind::column && role < Slot::Role::document_id && !yields;
  step.is_placed = true;
  element.slots.push_back(&slot);
  if (role == Slot::Role::attribute && step.marker != nullptr)
    slot.marker = &new_slot(element, Slot::Role::marker, *step.marker);
  for (LinkStep* operand : step.link.operands)
    slot.operands.push_back(&new_slot(element, Slot::Role::operand, *operand));
  return slot;
}

Element& TreeBuilder::build_element(const xsd::Element& declaration, LinkStep& step) {
  step.is_placed = true;
  LinkStep* type_step = links.has_schema() ? find_step(step, "@xsi:type") : nullptr;
  if (type_step == nullptr) return build_as_type(declaration, infer_type(declaration, step), step);
  type_step->is_placed = true;
  if (type_step->link.kind == LinkKind::column) return build_variants(declaration, step, *type_step);

  const std::string_view name = type_step->link.text;
  const xsd::Type* type = schemas.alternative_named(declaration, name.substr(name.find(':') + 1));
  if (type == nullptr) {
    problems.add(
        "GENERATE_BAD_LINK", type_step->path,
        {type_step->path, " cannot be ", excerpt(name), "; use ", list_types(schemas.alternatives_of(declaration))});
    type = &schemas.type_of(declaration);
  }
  Element& element = build_as_type(declaration, *type, step);
  element.names_type = true;
  return element;
}

/// The declared type if it has all that is linked, else the only derived one that has.
const xsd::Type& TreeBuilder::infer_type(const xsd::Element& declaration, const LinkStep& step) {
  const auto has_all_steps = [&](const xsd::Type& type) {
    std::vector<std::string> names;
    if (!step.children.empty()) add_item_names(type, names);
    return std::ranges::all_of(step.children, [&](const LinkStep* child) {
      return child->name.starts_with("@xsi:") || has_name(names, child->name);
    });
  };
  const xsd::Type& declared = schemas.type_of(declaration);
  const auto alternatives = schemas.alternatives_of(declaration);
  if (!declared.is_abstract && (alternatives.size() <= 1 || has_all_steps(declared))) return declared;

  std::vector<const xsd::Type*> fitting;
  for (const xsd::Type* type : alternatives) {
    if (has_all_steps(*type)) fitting.push_back(type);
  }
  if (fitting.size() == 1) return *fitting.front();
  if (declared.is_abstract || !fitting.empty()) add_open(join_path(step.path, "@xsi:type"));
  return fitting.empty() ? declared : *fitting.front();
}

Element& TreeBuilder::build_as_type(const xsd::Element& declaration, const xsd::Type& type, LinkStep& step) {
  Element& element = new_element(&step);
  element.declaration = &declaration;
  element.type = &type;
  element.names_type = &type != &schemas.type_of(declaration);
  build_attributes(element, type);
  if (step.marker != nullptr) new_slot(element, Slot::Role::marker, *step.marker);
  if (step.order != nullptr) element.order = &new_slot(element, Slot::Role::order, *step.order);

  const bool is_nillable = declaration.is_nillable && !declaration.fixed;
  if (step.link.kind == LinkKind::nil) {
    if (!is_nillable)
      problems.add("GENERATE_BAD_LINK", step.path, {step.label(), " is not nillable, so its value cannot be null"});
    return element;
  }
  const bool needs_children = type.content != nullptr && !type.content->is_emptiable;
  element.may_be_nil = is_nillable && (needs_children || (type.text != nullptr && !type.is_mixed));
  build_text(element, type);
  if (type.content != nullptr) build_content(*this, *type.content, element);
  return element;
}

Element& TreeBuilder::build_variants(const xsd::Element& declaration, LinkStep& step, LinkStep& type_step) {
  Element& element = new_element(&step);
  element.has_variants = true;
  new_slot(element, Slot::Role::type_name, type_step);

  auto& open = problems.open;
  const std::size_t open_before = open.size();
  bool has_usable = false;
  for (const xsd::Type* type : schemas.alternatives_of(declaration)) {
    const std::size_t mark = open.size();
    Element& variant = build_as_type(declaration, *type, step);
    variant.parent = &element;
    element.children.push_back(&variant);
    if (open.size() > mark) variant.lack = list_choices(open[mark]);
    has_usable |= variant.lack.empty();
  }
  // What a type lacks matters only to the rows that name it, unless no type can be written.
  if (has_usable) open.resize(open_before);
  if (element.children.empty()) {
    problems.add("GENERATE_BAD_LINK", type_step.path,
                 {"the schema has no named types for ", type_step.path, " to choose among"});
  }

  std::vector<const Slot*> all_slots;
  collect_slots(element, all_slots);
  for (Element* variant : element.children) {
    std::vector<const Slot*> own_slots{element.slots.front()};
    collect_slots(*variant, own_slots);
    NameMap known;
    for (const Slot* slot : own_slots) known.try_emplace(concat({slot->link().column}), 0);
    for (const Slot* slot : all_slots) {
      if (slot->kind() == LinkKind::column && known.try_emplace(concat({slot->link().column}), 0).second) {
        variant->foreign_cells.push_back(slot);
      }
    }
  }
  return element;
}

void TreeBuilder::build_attributes(Element& element, const xsd::Type& type) {
  for (const xsd::Attribute* attribute : type.attributes) {
    const std::string name = step_name(*attribute);
    LinkStep* step = find_step(*element.step, name);
    if (step == nullptr) {
      if (!attribute->is_required) continue;
      step = &links.implied_step(*element.step, name, 1);
      if (!attribute->fixed) add_open(step->path);
    }
    Slot& slot = new_slot(element, Slot::Role::attribute, *step);
    slot.declaration = attribute;
    slot.type = &schemas.type_of(*attribute);
    slot.is_required = attribute->is_required;
    give_fallback(slot, slot.is_required ? attribute->fixed : std::nullopt, problems);
  }
  for (LinkStep* step : element.step->children) {
    const bool is_hint = step->name == "@xsi:schemaLocation" || step->name == "@xsi:noNamespaceSchemaLocation";
    if (is_hint || (!links.has_schema() && step->name.starts_with("@xsi:")))
      new_slot(element, Slot::Role::attribute, *step).has_fallback = step->keeps_empty;
  }
}

void TreeBuilder::build_text(Element& element, const xsd::Type& type) {
  LinkStep& step = *element.step;
  const xsd::Element& declaration = *element.declaration;
  const bool is_linked = step.link.kind != LinkKind::none;
  if (type.text == nullptr) {
    if (is_linked && !(step.link.kind == LinkKind::constant && step.link.text.empty())) {
      problems.add("GENERATE_BAD_LINK", step.path, {step.label(), " holds no text, so link the items under it"},
                   {Remedy("when", "writes an element only where a column is filled")});
    }
    return;
  }
  if (!is_linked && type.is_mixed) return;
  Slot& slot = new_slot(element, Slot::Role::text, step);
  slot.declaration = &declaration;
  slot.type = type.text;
  slot.is_required = !type.is_mixed;
  give_fallback(slot, declaration.fixed ? declaration.fixed : declaration.default_value, problems);
  if (is_linked || slot.has_fallback) return;
  // Some elements are used for their attributes alone.
  if (!step.children.empty() && type.text->accepts("")) {
    slot.has_fallback = true;
  } else {
    add_open(step.path.empty() ? "." : step.path);
  }
}

void TreeBuilder::report_unplaced(const Element& element, std::string_view root_name) {
  const LinkStep& step = *element.step;
  std::vector<std::string> names;
  add_item_names(*element.type, names);
  if (element.parent != nullptr && element.parent->has_variants) {
    for (const xsd::Type* type : schemas.alternatives_of(*element.declaration)) add_item_names(*type, names);
  }
  for (const LinkStep* child : step.children) {
    if (child->is_placed) continue;
    std::string advice = names.empty() ? "it has no items" : concat({"use ", list_choices(names)});
    if (!child->name.starts_with('@') && has_wildcard(element.type->content)) {
      advice += " (what its wildcard, xs:any, allows cannot be linked)";
    }
    if (has_name(names, child->name))
      advice = step.link.kind == LinkKind::nil ? "it is nil" : "it allows fewer of them";
    if (step.path.empty() && child->name == root_name) advice = "paths start below the root";
    problems.add("GENERATE_BAD_PATH", child->path,
                 {links.has_schema() ? "the schema has no " : "the sample has no ", child->path, " in ", step.label(),
                  "; ", advice});
  }
}

void TreeBuilder::add_item_names(const xsd::Type& type, std::vector<std::string>& names) {
  for (const xsd::Attribute* attribute : type.attributes) names.push_back(step_name(*attribute));
  if (type.content != nullptr) add_element_names(*type.content, names);
}

void TreeBuilder::add_element_names(const xsd::Particle& particle, std::vector<std::string>& names, bool only_needed) {
  for (const xsd::Particle* child : particle.children) {
    if (only_needed && child->is_emptiable) continue;
    add_element_names(*child, names, only_needed);
    if (only_needed && particle.kind != xsd::Particle::Kind::choice) break;
  }
  if (particle.element == nullptr) return;
  if (!particle.element->is_abstract) names.emplace_back(particle.element->name.local);
  for (const xsd::Element* substitute : schemas.substitutes_of(*particle.element))
    names.emplace_back(substitute->name.local);
}

}  // namespace rowtree::mapped
