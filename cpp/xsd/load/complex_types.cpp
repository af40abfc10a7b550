// Complex types: their content models and attributes, with what they inherit.
#include <algorithm>
#include <cstddef>
#include <utility>

#include "base/text.h"
#include "xsd/load/resolver.h"
#include "xsd/load/wildcards.h"

namespace rowtree::xsd {
namespace {

using Kind = Particle::Kind;

constexpr std::size_t kMostAttributes = 10'000;

/// Works out what follows from a particle's children and occurrence.
void measure(Particle& particle, const Node& node) {
  const bool is_choice = particle.kind == Kind::choice;
  bool is_emptiable = particle.kind == Kind::sequence || particle.kind == Kind::all;
  particle.size = 1;
  for (const Particle* child : particle.children) {
    is_emptiable = is_choice ? is_emptiable || child->is_emptiable : is_emptiable && child->is_emptiable;
    particle.height = std::max(particle.height, child->height + 1);
    particle.size += child->size;
    if (particle.size > kMostParticles) {
      fail_at(node, "LIMIT_SCHEMA",
              {"this content has more than ", kMostParticles, " parts, with its groups written out"});
    }
  }
  if (particle.height > kMostNesting) fail_nesting(node);
  particle.is_emptiable = is_emptiable || particle.min_occurs == 0;
  particle.node = &node;
}

}  // namespace

void Resolver::define_complex_type(const Node& node, Type& type) {
  mind_later_constructs(node);
  type.is_abstract = node.is_true("abstract");
  type.is_mixed = node.is_true("mixed");
  type.base = built_in("anyType");
  const Node* holder = &node;
  const Node* content = node.child("simpleContent complexContent");
  if (content != nullptr) {
    holder = content->child("extension restriction");
    const Setting* base = holder == nullptr ? nullptr : holder->find("base");
    if (base == nullptr) fail_at(*content, "XSD_INVALID", {content->tag, " needs a base to extend or restrict"});
    mind_later_constructs(*holder);
    type.base = &referenced_type(*holder, *base);
    count_inherited(type.base->attributes.size(), *holder);
    type.attributes = type.base->attributes;
    if (holder->tag == "extension") type.derivation = Type::Derivation::extension;
    if (content->find("mixed") != nullptr) type.is_mixed = content->is_true("mixed");
  }
  if (content != nullptr && content->tag == "simpleContent") {
    define_simple_content(*holder, type);
  } else {
    define_complex_content(*holder, type);
  }
  define_attributes(*holder, type);
}

void Resolver::define_attributes(const Node& holder, Type& type) {
  const bool is_extension = type.derivation == Type::Derivation::extension;
  // Only a restriction can take an attribute away, and only by naming it itself.
  for (const Node* node : holder.children) {
    if (is_extension || (*node)["use"] != "prohibited") continue;
    std::erase_if(type.attributes,
                  [&](const Attribute* inherited) { return inherited->name == attribute(*node).name; });
  }
  ++visit_;
  const Wildcard* own = collect_attributes(holder, type.attributes);
  type.any_attribute = unite(own, is_extension ? type.base->any_attribute : nullptr, store_);
}

const Wildcard* Resolver::wildcard(const Node& node) {
  const bool excludes = node.find("notNamespace") != nullptr || node.find("notQName") != nullptr;
  if (excludes && !std::exchange(node.is_referenced, true)) unchecked_.push_back(&node);
  if (node.component == nullptr) node.component = read_wildcard(node, store_);
  return static_cast<const Wildcard*>(node.component);
}

void Resolver::define_simple_content(const Node& derivation, Type& type) {
  type.is_mixed = false;
  const Node* definition = derivation.child("simpleType");
  type.text = definition == nullptr ? type.base->text : this->type(*definition).text;
  if (type.text == nullptr) {
    fail_at(derivation, "XSD_INVALID",
            {"the base of simple content must hold text, and ", derivation["base"], " does not"});
  }
  if (type.derivation == Type::Derivation::restriction) type.text = & restrict(*type.text, derivation, {});
}

void Resolver::define_complex_content(const Node& holder, Type& type) {
  const Node* model = holder.child("sequence choice all group");
  type.content = model == nullptr ? nullptr : particle(*model);
  type.has_model = type.content != nullptr && (model->tag == "group" || !model->children.empty());
  if (type.content != nullptr && type.content->children.empty() && type.content->is_emptiable) type.content = nullptr;
  if (type.is_mixed) type.text = built_in("string")->text;
  if (type.derivation == Type::Derivation::restriction) return;

  const Type& base = *type.base;
  type.has_model |= base.has_model;
  if (type.content == nullptr) {
    type.content = base.content;
    if (type.text == nullptr) type.is_mixed = base.is_mixed;
    if (type.text == nullptr) type.text = base.text;
  } else if (base.content != nullptr) {
    auto& both = store_.make<Particle>();
    both.children.push_back(base.content);
    both.children.push_back(type.content);
    measure(both, holder);
    type.content = &both;
  }
}

const Wildcard* Resolver::collect_attributes(const Node& holder, std::vector<const Attribute*>& attributes) {
  const Nesting nesting(*this, holder);
  const Wildcard* allowed = nullptr;
  for (const Node* node : holder.children) {
    const Setting* reference = node->find("ref");
    if (node->tag == "attributeGroup" && reference != nullptr) {
      const Node& group = library_.require("attributeGroup", *node, *reference);
      if (std::exchange(group.last_visit, visit_) == visit_) continue;
      allowed = intersect(allowed, collect_attributes(group, attributes), store_);
    }
    if (node->tag == "anyAttribute") allowed = intersect(wildcard(*node), allowed, store_);
    if (node->tag != "attribute" || (*node)["use"] == "prohibited") continue;
    const Attribute& declared = attribute(*node);
    auto place = attributes.begin();
    while (place != attributes.end() && (*place)->name != declared.name) ++place;
    if (place != attributes.end()) {
      *place = &declared;
    } else if (attributes.size() < kMostAttributes) {
      attributes.push_back(&declared);
    } else {
      fail_at(*node, "LIMIT_SCHEMA", {"a type has more than ", kMostAttributes, " attributes"});
    }
  }
  return allowed;
}

const Particle* Resolver::particle(const Node& node) {
  const int kind = index_of_word("element sequence choice all any group", node.tag);
  if (kind < 0) return nullptr;
  const std::uint32_t min_occurs = count_in(node, "minOccurs", 1);
  const std::uint32_t max_occurs = count_in(node, "maxOccurs", 1);
  if (max_occurs == 0) return nullptr;
  if (min_occurs > max_occurs) fail_at(node, "XSD_INVALID", {"minOccurs is more than maxOccurs"});

  const Nesting nesting(*this, node);
  auto& result = store_.make<Particle>();
  if (node.tag == "group") {
    const Particle* group = referenced_group(node, min_occurs == 0);
    if (group == nullptr) return nullptr;
    result.kind = group->kind;
    result.children = group->children;
  } else if (node.tag == "element") {
    result.kind = Kind::element;
    result.element = &element(node);
  } else if (node.tag == "any") {
    result.kind = Kind::wildcard;
    result.wildcard = wildcard(node);
  } else {
    result.kind = static_cast<Kind>(kind);
    std::uint32_t size = 0;
    for (const Node* child_node : node.children) {
      const Particle* child = particle(*child_node);
      if (child == nullptr) continue;
      result.children.push_back(child);
      // `measure` will refuse it; to go on could take the square of the schema's size.
      if (size += child->size; size > kMostParticles) break;
    }
  }
  result.min_occurs = min_occurs;
  result.max_occurs = max_occurs;
  measure(result, node);
  return &result;
}

const Particle* Resolver::referenced_group(const Node& node, bool is_optional) {
  const Setting* reference = node.find("ref");
  if (reference == nullptr) fail_at(node, "XSD_INVALID", {"a group in a content model needs a ref"});
  if (is_optional && library_.missing_schema_for(reference->reference.uri) != nullptr &&
      library_.find("group", node, *reference) == nullptr) {
    // Documents are valid without it, and the missing schema has had its warning.
    schema_of_dropped_group_ = library_.missing_schema_for(reference->reference.uri);
    return nullptr;
  }
  const Node& group = library_.require("group", node, *reference);
  const Node* model = group.child("sequence choice all");
  if (group.component == nullptr && model != nullptr) group.component = particle(*model);
  return static_cast<const Particle*>(group.component);
}

}  // namespace rowtree::xsd
