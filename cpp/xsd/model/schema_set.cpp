#include "xsd/model/schema_set.h"

#include <algorithm>
#include <cstddef>

#include "base/error.h"
#include "xsd/load/resolver.h"
#include "xsd/values/text.h"

namespace rowtree::xsd {
namespace {

/// The node that names a global type's base, or a global element's head.
const Node* derivation_in(const Node& global) {
  if (global.tag == "element") return &global;
  const Node* content = global.child("simpleContent complexContent");
  return (content == nullptr ? global : *content).child("extension restriction");
}

/// Notes on each global what refers to it, without resolving any.
void link_globals(const Library& library) {
  for (const Node* global : library.globals()) {
    const Node* derivation = derivation_in(*global);
    if (derivation == nullptr) continue;
    const Setting* reference = derivation->find(global->tag == "element" ? "substitutionGroup" : "base");
    const Node* source = reference == nullptr ? nullptr : library.find(kind_of(*global), *derivation, *reference);
    if (source != nullptr) source->dependents.push_back(global);
  }
  for (const Document* document : library.documents()) {
    for (const Node* use : document->element_references) {
      const Node* owner = use;
      while (owner->parent != document->root) owner = owner->parent;
      const Node* element = library.find("element", *use, *use->find("ref"));
      if (element != nullptr && element != owner) element->is_referenced = true;
    }
  }
}

/// Those that depend on `global`, however indirectly. Each has one source, so only a circle leads back, to `global`.
std::vector<const Node*> all_dependents_of(const Node& global) {
  std::vector<const Node*> found{&global};
  for (std::size_t next = 0; next < found.size(); ++next) {
    for (const Node* dependent : found[next]->dependents) {
      if (dependent != &global) found.push_back(dependent);
    }
  }
  found.erase(found.begin());
  return found;
}

bool blocks(const Node* node, std::string_view method) {
  if (node == nullptr || node->tag == "simpleType") return false;
  const Setting* own = node->find("block");
  const std::string_view methods = own == nullptr ? (*node->document->root)["blockDefault"] : own->value;
  return methods == "#all" || has_word(methods, method);
}

bool has_member(const SimpleType& type, const SimpleType* member) {
  return type.variety == Variety::union_of && std::ranges::any_of(type.members, [&](const SimpleType* own) {
           return own == member || has_member(*own, member);
         });
}

/// Whether `type` is derived from the element's `declared` type, or from a member of that union, in no way that either
/// blocks. In a substitution group, the types between the two have their say too (Structures 3.3.6).
bool may_stand_for(const Type* type, const Type& declared, const Element& element, bool is_substitution = false) {
  std::vector<const Node*> judges{element.node, declared.node};
  bool extends = false;
  bool restricts = false;
  for (; type != &declared; type = type->base) {
    if (type == nullptr) return false;
    if (is_substitution && (extends || restricts)) judges.push_back(type->node);
    (type->derivation == Type::Derivation::extension ? extends : restricts) = true;
    if (type->is_simple && declared.is_simple && has_member(*declared.text, type->text)) break;
  }
  return std::ranges::none_of(judges, [&](const Node* judge) {
    return (extends && blocks(judge, "extension")) || (restricts && blocks(judge, "restriction"));
  });
}

bool is_named(const Node& global, std::string_view name, std::string_view prefix) {
  const QName own = name_of_global(global);
  return name.ends_with(own.local) && (name == own.local || name == concat({"{", own.uri, "}", own.local}) ||
                                       name == concat({prefix, ":", own.local}));
}

}  // namespace

SchemaSet::SchemaSet(const SchemaSettings& settings, Host& host, Budget& budget, Diagnostics diagnostics)
    : resolver_(std::make_unique<Resolver>(settings, host, budget, diagnostics)) {
  link_globals(resolver_->library());
}

SchemaSet::~SchemaSet() = default;

std::span<const Element* const> SchemaSet::globals() {
  if (!globals_.empty()) return globals_;
  const Library& library = resolver_->library();
  // A main schema that declares no element only gathers others.
  for (const bool takes_any : {false, true}) {
    for (const Node* node : library.globals()) {
      const bool is_own = node->document->target_namespace == library.documents()[0]->target_namespace;
      if (node->tag == "element" && !node->is_replaced && !node->is_true("abstract") && (is_own || takes_any)) {
        globals_.push_back(&resolver_->element(*node));
      }
    }
    if (!globals_.empty()) break;
  }
  return globals_;
}

std::span<const Element* const> SchemaSet::roots() {
  if (!roots_.empty()) return roots_;
  for (const Element* element : globals()) {
    if (!element->node->is_referenced && element->node->find("substitutionGroup") == nullptr) roots_.push_back(element);
  }
  if (roots_.empty()) roots_ = globals_;
  return roots_;
}

const Element& SchemaSet::root(std::string_view name) {
  if (name.empty() && roots().size() == 1) return *roots_[0];
  const Library& library = resolver_->library();
  const Document& main = *library.documents()[0];
  take(name, '/');
  std::vector<const Node*> matches;
  for (const Node* node : library.globals()) {
    const std::string_view uri = node->document->target_namespace;
    if (node->tag != "element" || node->is_replaced || !is_named(*node, name, prefix_of(uri))) continue;
    if (uri == main.target_namespace) matches.clear();
    matches.push_back(node);
    if (uri == main.target_namespace) break;
  }
  const auto refuse = [&](Pieces cause, Remedies remedies) { fail_at(*main.root, "XSD_ROOT", cause, remedies); };
  if (matches.size() > 1) {
    refuse({"several namespaces have an element ", name},
           {Remedy("root", concat({"{", matches[0]->document->target_namespace, "}", name}), "names the first")});
  }
  if (matches.size() == 1) {
    const Element& element = resolver_->element(*matches[0]);
    if (element.is_abstract) refuse({"the root ", name, " is abstract"}, {Remedy("root", "must name a substitute")});
    return element;
  }
  std::vector<std::string_view> names;
  for (const Element* element : roots()) names.push_back(element->name.local);
  const Remedy other_schema("mainSchema", "starts from another schema");
  const Remedy one_root("root", "names one of them");
  if (names.empty()) refuse({"this schema declares no element"}, {other_schema});
  if (name.empty()) refuse({"this schema has several roots: ", list_some(names)}, {one_root});
  fail_at(*main.root, "XSD_ROOT", {"this schema has no element ", excerpt(name), "; its roots are ", list_some(names)},
          {one_root, other_schema});
}

const Type* SchemaSet::built_in(std::string_view name) { return resolver_->built_in(name); }

const Type& SchemaSet::type_of(const Element& element) {
  if (element.type == nullptr) element.type = &resolver_->type_of(element);
  return *element.type;
}

const SimpleType& SchemaSet::type_of(const Attribute& attribute) {
  if (attribute.type == nullptr) attribute.type = &resolver_->type_of(attribute);
  return *attribute.type;
}

std::span<const Element* const> SchemaSet::substitutes_of(const Element& head) {
  if (head.node == nullptr || head.node->dependents.empty() || blocks(head.node, "substitution")) return {};
  if (head.substitutes != nullptr) return *head.substitutes;
  auto& substitutes = resolver_->store().make<std::vector<const Element*>>();
  for (const Node* node : all_dependents_of(*head.node)) {
    if (node->is_replaced || node->is_true("abstract")) continue;
    const Element& member = resolver_->element(*node);
    try {
      if (!may_substitute(member, head)) continue;
    } catch (const Error&) {
      // It stays on offer, and fails again with its reason if a mapping uses it.
      substitutes.push_back(&member);
      continue;
    }
    substitutes.push_back(&member);
  }
  head.substitutes = &substitutes;
  return substitutes;
}

std::span<const Type* const> SchemaSet::alternatives_of(const Element& element) {
  if (element.alternatives != nullptr) return *element.alternatives;
  const Type& declared = type_of(element);
  if (declared.node == nullptr || declared.name.local.empty()) return {};
  auto& alternatives = resolver_->store().make<std::vector<const Type*>>();
  if (!declared.is_abstract) alternatives.push_back(&declared);
  for (const Node* node : all_dependents_of(*declared.node)) {
    if (node->is_replaced || node->is_true("abstract")) continue;
    try {
      const Type& type = resolver_->type(*node);
      if (may_stand_for(&type, declared, element)) alternatives.push_back(&type);
    } catch (const Error&) {
      // `alternative_named` gives the reason, if a mapping asks for this one.
      continue;
    }
  }
  element.alternatives = &alternatives;
  return alternatives;
}

const Type* SchemaSet::alternative_named(const Element& element, std::string_view local) {
  const Type& declared = type_of(element);
  for (const Node* node : resolver_->library().globals()) {
    if (kind_of(*node) != "type" || node->is_replaced || (*node)["name"] != local) continue;
    const Type& type = resolver_->type(*node);
    if (!type.is_abstract && may_stand_for(&type, declared, element)) return &type;
  }
  const Type* built_in = resolver_->built_in(local);
  const bool is_writable = !has_word("ENTITY ENTITIES NOTATION", local);
  return is_writable && may_stand_for(built_in, declared, element) ? built_in : nullptr;
}

const Element* SchemaSet::global_element(const QName& name) {
  const Node* node = resolver_->library().find("element", name);
  return node == nullptr ? nullptr : &resolver_->element(*node);
}

const Attribute* SchemaSet::global_attribute(const QName& name) {
  const Node* node = resolver_->library().find("attribute", name);
  return node == nullptr ? nullptr : &resolver_->attribute(*node);
}

const Type* SchemaSet::global_type(const QName& name) {
  if (const Type* type = name.uri == kSchemaNamespace ? built_in(name.local) : nullptr) return type;
  const Node* node = resolver_->library().find("type", name);
  return node == nullptr ? nullptr : &resolver_->type(*node);
}

const Element* SchemaSet::head_of(const Element& member) {
  const Setting* head = member.node->find("substitutionGroup");
  return head == nullptr ? nullptr : global_element(head->reference);
}

bool SchemaSet::may_substitute(const Element& member, const Element& head) {
  return !blocks(head.node, "substitution") && may_stand_for(&type_of(member), type_of(head), head, true);
}

bool SchemaSet::may_take(const Element& element, const Type& type) {
  return may_stand_for(&type, type_of(element), element);
}

std::string_view SchemaSet::prefix_of(std::string_view uri) const {
  return uri == kXmlNamespace ? "xml" : resolver_->library().prefix_of(uri);
}

bool SchemaSet::has_identity_constraints() const { return resolver_->has_dropped_constraints(); }

std::string documentation_of(const Node* node) {
  std::string scratch;
  return std::string(node == nullptr ? "" : normalize(node->documentation, Whitespace::collapse, scratch));
}

}  // namespace rowtree::xsd
