#include "to_xml/mapped/planner.h"

#include <algorithm>
#include <utility>

#include "base/error.h"

namespace rowtree::generate {
namespace {

constexpr std::size_t kMostNodes = 200'000;
/// Keeps every walk of the plan within the stack.
constexpr std::size_t kMostLevels = 600;

Step* find_step(const Step& parent, std::string_view name) {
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

void give_fallback(Slot& slot, std::optional<std::string_view> value, Findings& findings) {
  if (holds_names(*slot.type)) {
    if (!slot.declaration->fixed) return;
    findings.add_problem("XSD_UNSUPPORTED", slot.step->path,
                         {slot.step->label(), " has a fixed xs:QName value, which is not supported"});
  }
  slot.has_fallback = value.has_value();
  slot.fallback.append(value.value_or(""));
}

}  // namespace

void collect_slots(const Node& node, std::vector<const Slot*>& slots) {
  for (const Slot* slot : node.slots) slots.push_back(slot);
  for (const Node* child : node.children) collect_slots(*child, slots);
}

[[gnu::noinline]] void plan_tree(Plan& plan, xsd::SchemaSet& schemas, const xsd::Element& root, Mapping& mapping,
                                 Findings& findings) {
  Planner(plan, schemas, mapping, findings).plan_document(root);
}

Planner::Nesting::Nesting(Planner& planner, const Step& step) : depth_(&planner.depth_) {
  if (++*depth_ > kMostLevels || planner.plan_->made_nodes.size() > kMostNodes) {
    fail("LIMIT_MAPPING", {},
         {"the links and what the schema requires around them come to more than ", kMostNodes, " elements or ",
          kMostLevels, " levels of elements and groups, at ", excerpt(step.label())});
  }
}

void Planner::plan_document(const xsd::Element& root) {
  root_name_ = root.name.local;
  Node& top = new_node(nullptr);
  Node& document = plan_element(root, mapping_->root());
  top.content.push_back(
      {.min_occurs = 0, .max_occurs = xsd::kUnbounded, .nodes = {&document}, .all_nodes = {&document}});
  adopt_content(top);
  document.max_occurs = xsd::kUnbounded;
  plan_->nodes = {&top};

  Step& id = mapping_->implied_step({}, "the document's id", 1);
  id.link = {.kind = Link::Kind::column, .column = mapping_->document_column};
  plan_->document_id = &new_slot(document, Slot::Role::document_id, id);

  // A step may be placed by any variant or branch, so only now is it known which are not.
  xml::NameMap reported;
  for (const auto& node : plan_->made_nodes) {
    if (node->element == nullptr || std::ranges::all_of(node->step->children, &Step::is_placed)) continue;
    if (!reported.try_emplace(node->step->path, 0).second) continue;
    std::vector<const xsd::Type*> types{node->type};
    if (node->parent != nullptr && node->parent->has_variants) {
      for (const xsd::Type* type : schemas_->alternatives_of(*node->element)) types.push_back(type);
    }
    report_unplaced(*node->step, types);
  }

  // Variants and branches may lack the same item.
  xml::NameMap listed;
  for (auto& paths : std::exchange(findings_->open, {})) {
    std::string key;
    for (const std::string& path : paths) key += concat({path, " "});
    if (listed.try_emplace(key, 0).second) findings_->open.push_back(std::move(paths));
  }
}

Node& Planner::new_node(Step* step) {
  Node& node = *plan_->made_nodes.emplace_back(std::make_unique<Node>());
  node.step = step;
  return node;
}

Slot& Planner::new_slot(Node& node, Slot::Role role, Step& step) {
  Slot& slot = *plan_->made_slots.emplace_back(std::make_unique<Slot>());
  slot.role = role;
  slot.step = &step;
  slot.node = &node;
  step.is_placed = true;
  node.slots.push_back(&slot);
  return slot;
}

Node& Planner::plan_element(const xsd::Element& element, Step& step) {
  step.is_placed = true;
  Step* type_step = find_step(step, "@xsi:type");
  if (type_step == nullptr) return plan_as_type(element, infer_type(element, step), step);
  type_step->is_placed = true;
  if (type_step->link.kind == Link::Kind::column) return plan_variants(element, step, *type_step);

  const std::string_view name = type_step->link.text;
  const xsd::Type* type = schemas_->alternative_named(element, name.substr(name.find(':') + 1));
  if (type == nullptr) {
    findings_->add_problem(
        "GENERATE_BAD_LINK", type_step->path,
        {type_step->path, " cannot be ", excerpt(name), "; use ", list_types(schemas_->alternatives_of(element))});
    type = &schemas_->type_of(element);
  }
  Node& node = plan_as_type(element, *type, step);
  node.written_type = type;
  return node;
}

/// The declared type if it has all that is linked, else the only derived one that has.
const xsd::Type& Planner::infer_type(const xsd::Element& element, const Step& step) {
  const auto has_all_steps = [&](const xsd::Type& type) {
    std::vector<std::string> names;
    if (!step.children.empty()) add_item_names(type, names);
    return std::ranges::all_of(step.children, [&](const Step* child) {
      return child->name.starts_with("@xsi:") || has_name(names, child->name);
    });
  };
  const xsd::Type& declared = schemas_->type_of(element);
  const auto alternatives = schemas_->alternatives_of(element);
  if (!declared.is_abstract && (alternatives.size() <= 1 || has_all_steps(declared))) return declared;

  std::vector<const xsd::Type*> fitting;
  for (const xsd::Type* type : alternatives) {
    if (has_all_steps(*type)) fitting.push_back(type);
  }
  if (fitting.size() == 1) return *fitting.front();
  if (declared.is_abstract || !fitting.empty()) add_open(join_path(step.path, "@xsi:type"));
  return fitting.empty() ? declared : *fitting.front();
}

Node& Planner::plan_as_type(const xsd::Element& element, const xsd::Type& type, Step& step) {
  const Nesting nesting(*this, step);
  Node& node = new_node(&step);
  node.element = &element;
  node.type = &type;
  node.is_mixed = type.is_mixed;
  if (&type != &schemas_->type_of(element)) node.written_type = &type;
  plan_attributes(node, type);

  const bool is_nillable = element.is_nillable && !element.fixed;
  if (step.link.kind == Link::Kind::nil) {
    node.is_always_nil = true;
    if (!is_nillable)
      findings_->add_problem("GENERATE_BAD_LINK", step.path,
                             {step.label(), " is not nillable, so its `value` cannot be null"});
    return node;
  }
  const bool needs_children = type.content != nullptr && !type.content->is_emptiable;
  node.may_be_nil = is_nillable && (needs_children || (type.text != nullptr && !type.is_mixed));
  plan_text(node, type);
  if (type.content != nullptr) {
    Content content{.step = &step};
    plan_particle(*type.content, content, node.content, false);
    adopt_content(node);
  }
  return node;
}

Node& Planner::plan_variants(const xsd::Element& element, Step& step, Step& type_step) {
  Node& node = new_node(&step);
  node.has_variants = true;
  new_slot(node, Slot::Role::type_name, type_step);

  auto& open = findings_->open;
  const std::size_t open_before = open.size();
  bool has_usable = false;
  for (const xsd::Type* type : schemas_->alternatives_of(element)) {
    const std::size_t mark = open.size();
    Node& variant = plan_as_type(element, *type, step);
    variant.parent = &node;
    node.children.push_back(&variant);
    if (open.size() > mark) variant.lack = list_choices(open[mark]);
    has_usable |= variant.lack.empty();
  }
  // What a type lacks matters only to the rows that name it, unless no type can be written.
  if (has_usable) open.resize(open_before);
  if (node.children.empty()) {
    findings_->add_problem("GENERATE_BAD_LINK", type_step.path,
                           {"the schema has no named types for ", type_step.path, " to choose among"});
  }

  std::vector<const Slot*> all_slots;
  collect_slots(node, all_slots);
  for (Node* variant : node.children) {
    std::vector<const Slot*> own_slots{node.slots.front()};
    collect_slots(*variant, own_slots);
    // One more than the column, so that `kNone` is 0.
    std::vector<std::uint8_t> is_known(mapping_->fields().size() + 1);
    for (const Slot* slot : own_slots) is_known[slot->link().column + 1] = 1;
    for (const Slot* slot : all_slots) {
      if (slot->kind() == Link::Kind::column && std::exchange(is_known[slot->link().column + 1], 1) == 0) {
        variant->foreign_cells.push_back(slot);
      }
    }
  }
  return node;
}

void Planner::plan_attributes(Node& node, const xsd::Type& type) {
  for (const xsd::Attribute* attribute : type.attributes) {
    const std::string name = step_name(*attribute);
    Step* step = find_step(*node.step, name);
    if (step == nullptr) {
      if (!attribute->is_required) continue;
      step = &mapping_->implied_step(*node.step, name, 1);
      if (!attribute->fixed) add_open(step->path);
    }
    Slot& slot = new_slot(node, Slot::Role::attribute, *step);
    slot.declaration = attribute;
    slot.type = &schemas_->type_of(*attribute);
    slot.is_required = attribute->is_required;
    give_fallback(slot, slot.is_required ? attribute->fixed : std::nullopt, *findings_);
  }
  for (const char* name : {"@xsi:schemaLocation", "@xsi:noNamespaceSchemaLocation"}) {
    if (Step* step = find_step(*node.step, name)) new_slot(node, Slot::Role::attribute, *step);
  }
}

void Planner::plan_text(Node& node, const xsd::Type& type) {
  Step& step = *node.step;
  const xsd::Element& element = *node.element;
  const bool is_linked = step.link.kind != Link::Kind::none;
  if (type.text == nullptr) {
    if (is_linked && !(step.link.kind == Link::Kind::constant && step.link.text.empty())) {
      findings_->add_problem("GENERATE_BAD_LINK", step.path,
                             {step.label(), " holds no text; link the items under it, or give it a column in `when`"});
    }
    return;
  }
  if (!is_linked && type.is_mixed) return;
  Slot& slot = new_slot(node, Slot::Role::text, step);
  slot.declaration = &element;
  slot.type = type.text;
  slot.is_required = !type.is_mixed;
  give_fallback(slot, element.fixed ? element.fixed : element.default_value, *findings_);
  if (is_linked || slot.has_fallback) return;
  // Some elements are used for their attributes alone.
  if (!step.children.empty() && type.text->accepts("")) {
    slot.has_fallback = true;
  } else {
    add_open(step.path.empty() ? "." : step.path);
  }
}

void Planner::report_unplaced(const Step& step, std::span<const xsd::Type* const> types) {
  std::vector<std::string> names;
  for (const xsd::Type* type : types) add_item_names(*type, names);
  for (const Step* child : step.children) {
    if (child->is_placed) continue;
    std::string advice = names.empty() ? "it has no items" : concat({"use ", list_choices(names)});
    if (!child->name.starts_with('@') && has_wildcard(types.front()->content)) {
      advice += " (what its wildcard, xs:any, allows cannot be linked)";
    }
    if (has_name(names, child->name))
      advice = step.link.kind == Link::Kind::nil ? "it is nil" : "it allows fewer of them";
    if (step.path.empty() && child->name == root_name_) advice = "paths start below the root";
    findings_->add_problem("GENERATE_BAD_PATH", child->path,
                           {"the schema has no ", child->path, " in ", step.label(), "; ", advice});
  }
}

void Planner::add_item_names(const xsd::Type& type, std::vector<std::string>& names) {
  for (const xsd::Attribute* attribute : type.attributes) names.push_back(step_name(*attribute));
  if (type.content != nullptr) add_element_names(*type.content, names);
}

void Planner::add_element_names(const xsd::Particle& particle, std::vector<std::string>& names, bool only_needed) {
  for (const xsd::Particle* child : particle.children) {
    if (only_needed && child->is_emptiable) continue;
    add_element_names(*child, names, only_needed);
    if (only_needed && particle.kind != xsd::Particle::Kind::choice) break;
  }
  if (particle.element == nullptr) return;
  if (!particle.element->is_abstract) names.emplace_back(particle.element->name.local);
  for (const xsd::Element* substitute : schemas_->substitutes_of(*particle.element))
    names.emplace_back(substitute->name.local);
}

}  // namespace rowtree::generate
