// Elements and attributes, and the way from them to their types.
#include <utility>

#include "base/text.h"
#include "formats/xml/names.h"
#include "xsd/load/resolver.h"

namespace rowtree::xsd {
namespace {

void read_value_constraint(const Node& node, Declaration& declaration) {
  if (const Setting* fixed = node.find("fixed")) declaration.fixed = fixed->value;
  if (const Setting* default_value = node.find("default")) declaration.default_value = default_value->value;
  if (node.find("fixed") != nullptr || node.find("default") != nullptr) declaration.prefixes = node.prefixes;
}

/// `node` is a declaration, or a reference that leads nowhere.
void declare(const Node& node, Declaration& declaration) {
  declaration.node = &node;
  read_value_constraint(node, declaration);
  if (const Setting* reference = node.find("ref")) {
    declaration.name = reference->reference;
  } else {
    std::string_view form = node["form"];
    if (form.empty()) form = (*node.document->root)[concat({node.tag, "FormDefault"})];
    declaration.name = name_of_global(node);
    if (form != "qualified" && !has_word("schema override", node.parent->tag)) declaration.name.uri = {};
  }
  // Names are written into documents as they stand.
  if (!xml::is_ncname(declaration.name.local)) {
    fail_at(node, "XSD_INVALID", {"an ", node.tag, " needs a valid name, or a ref with a declared prefix"});
  }
}

}  // namespace

Resolver::Nesting::Nesting(Resolver& resolver, const Node& node) : depth_(resolver.depth_) {
  if (depth_ >= kMostNesting) fail_nesting(node);
  ++depth_;
}

void Resolver::count_inherited(std::size_t entries, const Node& node) {
  constexpr std::size_t kMostInherited = 5'000'000;
  if (inherited_ + entries > kMostInherited) {
    fail_at(node, "LIMIT_SCHEMA", {"types inherit more than ", kMostInherited, " attributes and enumerated values"});
  }
  inherited_ += entries;
}

void fail_nesting(const Node& node) {
  fail_at(node, "LIMIT_SCHEMA",
          {"this ", node.tag, " is defined in terms of itself, or through more than ", kMostNesting, " others"});
}

void fail_later_version(const Node& node, std::string_view construct) {
  fail_at(node, "XSD_UNSUPPORTED", {construct, " belongs to XSD 1.1, which is not supported"});
}

void Resolver::mind_later_constructs(const Node& node) {
  for (const Node* child : node.children) {
    const bool asserts = has_word("assert assertion explicitTimezone", child->tag);
    if (asserts && is_for_validation_) {
      const bool is_checked =
          child->tag == "assert"
              ? has_word("complexType extension restriction", node.tag) && node.parent->tag != "simpleType"
              : child->tag == "assertion" && node.tag == "restriction" && node.parent->tag != "complexContent";
      if (!is_checked && !std::exchange(child->is_referenced, true)) unchecked_.push_back(child);
    } else if (asserts || child->tag == "alternative" || child->tag == "openContent") {
      fail_later_version(*child, concat({"xs:", child->tag}));
    }
  }
}

std::uint32_t count_in(const Node& node, std::string_view setting, std::uint32_t fallback) {
  std::string_view rest = node[setting];
  std::string_view word = take_word(rest);
  if (word.empty()) return fallback;
  if (word == "unbounded" && setting == "maxOccurs") return kUnbounded;
  take(word, '+');
  const std::string_view digits = take_digits(word);
  if (digits.empty() || !word.empty() || !take_word(rest).empty()) {
    fail_at(node, "XSD_INVALID", {setting, " is ", excerpt(node[setting]), ", which is not a count"});
  }
  return static_cast<std::uint32_t>(number_up_to(digits, kUnbounded));
}

const Element& Resolver::element(const Node& node) {
  const Setting* reference = node.find("ref");
  const Node* global = reference == nullptr ? nullptr : library_.find("element", node, *reference);
  const Node& source = global == nullptr ? node : *global;
  if (source.component == nullptr) {
    auto& element = store_.make<Element>();
    declare(source, element);
    element.is_nillable = source.is_true("nillable");
    element.is_abstract = source.is_true("abstract");
    source.component = &element;
  }
  return *static_cast<const Element*>(source.component);
}

const Attribute& Resolver::attribute(const Node& use) {
  if (use.component == nullptr) {
    const Setting* reference = use.find("ref");
    const Node* global = reference == nullptr ? nullptr : library_.find("attribute", use, *reference);
    auto& attribute = store_.make<Attribute>();
    declare(global == nullptr ? use : *global, attribute);
    read_value_constraint(use, attribute);
    attribute.is_required = use["use"] == "required";
    use.component = &attribute;
  }
  return *static_cast<const Attribute*>(use.component);
}

const Type& Resolver::type_of(const Element& element) {
  const Node* node = element.node;
  element.constraints.clear();
  for (const Node* child : node->children) {
    if (!has_word("unique key keyref", child->tag)) continue;
    try {
      element.constraints.push_back(&constraint(*child));
    } catch (const Error&) {
      if (is_for_validation_) throw;
      // Documents can be written without it.
      has_dropped_constraints_ = true;
    }
  }
  for (std::uint32_t step = 0; step < kMostNesting; ++step) {
    mind_later_constructs(*node);
    if (const Type* type = given_type(*node, "type")) return *type;
    // A member of a substitution group has its head's type, unless it gives its own.
    const Setting* source = node->find("ref");
    if (source == nullptr) source = node->find("substitutionGroup");
    if (source == nullptr) return *built_in("anyType");
    node = &library_.require("element", *node, *source);
  }
  fail_nesting(*node);
}

const SimpleType& Resolver::type_of(const Attribute& attribute) {
  const Setting* reference = attribute.node->find("ref");
  const Node& node =
      reference == nullptr ? *attribute.node : library_.require("attribute", *attribute.node, *reference);
  const Type* type = given_type(node, "type");
  return require_simple(type == nullptr ? built_in("anySimpleType") : type, node);
}

const Type* Resolver::given_type(const Node& node, std::string_view setting) {
  if (const Setting* reference = node.find(setting)) return &referenced_type(node, *reference);
  const Node* definition = node.child("simpleType complexType");
  return definition == nullptr ? nullptr : &type(*definition);
}

const Type& Resolver::referenced_type(const Node& from, const Setting& reference) {
  if (reference.reference.uri == kSchemaNamespace) {
    const std::string_view name = reference.reference.local;
    if (!is_for_validation_ && has_word("ENTITY ENTITIES NOTATION", name)) {
      fail_at(from, "XSD_UNSUPPORTED", {"xs:", name, " is not supported: its values name declarations"});
    }
    if (const Type* type = built_in(name)) return *type;
    if (has_word("dateTimeStamp dayTimeDuration yearMonthDuration anyAtomicType error", name)) {
      fail_later_version(from, concat({"xs:", name}));
    }
  }
  return type(library_.require("type", from, reference));
}

const Type& Resolver::type(const Node& node) {
  if (node.component == nullptr) {
    const Nesting nesting(*this, node);
    Type type;
    type.node = &node;
    type.name = name_of_global(node);
    if (node.tag == "simpleType") {
      define_simple_type(node, type);
    } else {
      define_complex_type(node, type);
    }
    std::uint32_t ancestors = 0;
    for (const Type* base = type.base; base != nullptr; base = base->base) ++ancestors;
    if (ancestors > kMostNesting) fail_nesting(node);
    node.component = &store_.make<Type>(std::move(type));
  }
  return *static_cast<const Type*>(node.component);
}

}  // namespace rowtree::xsd
