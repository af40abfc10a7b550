#include "xsd/model/description.h"

#include <span>
#include <utility>

#include "base/error.h"
#include "xsd/load/document.h"
#include "xsd/regex/pattern.h"

namespace rowtree::xsd {
namespace {

// Each leaves out a member that says nothing.
void add_text(Value& object, std::string_view key, std::string_view text) {
  if (!text.empty()) object.add(key, text);
}

void add_count(Value& object, std::string_view key, std::uint32_t count, std::uint32_t usual = kUnbounded) {
  if (count != usual) object.add(key, count);
}

void add_list(Value& object, std::string_view key, Value& list) {
  if (!list.items().empty()) object.add(key, std::exchange(list, Value::array()));
}

void add_type_names(Value& object, std::string_view key, std::span<const Type* const> types) {
  Value names = Value::array();
  for (const Type* type : types) names.push(type->name.local);
  add_list(object, key, names);
}

Value describe_value(const SimpleType& type) {
  Value value = Value::object();
  const std::string_view composite = type.variety == Variety::list ? "list" : "union";
  add_text(value, "base", type.variety == Variety::atomic ? type.built_in : composite);
  const Facets& facets = type.facets;
  Value list = Value::array();
  for (const SimpleType* member : type.members) list.push(describe_value(*member));
  add_list(value, "members", list);
  for (const std::string_view allowed : facets.enumeration) list.push(allowed);
  add_list(value, "enumeration", list);
  for (const Pattern* pattern : facets.patterns) list.push(pattern->source());
  add_list(value, "patterns", list);
  add_count(value, "minLength", facets.min_length, 0);
  add_count(value, "maxLength", facets.max_length);
  add_count(value, "totalDigits", facets.total_digits);
  add_count(value, "fractionDigits", facets.fraction_digits);
  add_text(value, "minInclusive", facets.min_inclusive);
  add_text(value, "minExclusive", facets.min_exclusive);
  add_text(value, "maxInclusive", facets.max_inclusive);
  add_text(value, "maxExclusive", facets.max_exclusive);
  return value;
}

void add_occurrence(Value& object, const Item& item) {
  object.add("minOccurs", item.min_occurs);
  object.add("maxOccurs", item.max_occurs == kUnbounded ? Value() : Value(item.max_occurs));
  object.add("required", item.min_occurs > 0 && item.branches.empty() && item.only_for_types.empty());
  Value choices = Value::array();
  for (const Branch& branch : item.branches) {
    Value choice = Value::object();
    choice.add("id", branch.choice).add("branch", branch.number);
    choices.push(std::move(choice.add("required", branch.is_required).add("repeats", branch.repeats)));
  }
  add_list(object, "choices", choices);
  add_type_names(object, "onlyForTypes", item.only_for_types);
  if (item.head != nullptr) add_text(object, "substitutes", item.head->name.local);
}

/// Returns the type's node, for its documentation.
const Node* add_element_type(Value& object, SchemaSet& schemas, const Element& element) {
  if (element.is_abstract) fail_at(*element.node, "XSD_INVALID", {"it is abstract, and no schema has a substitute"});
  const Type& type = schemas.type_of(element);
  add_text(object, "type", type.name.local);
  if (type.text != nullptr) object.add("value", describe_value(*type.text));
  if (type.is_abstract) object.add("abstract", true);
  if (element.is_nillable) object.add("nillable", true);
  const auto alternatives = schemas.alternatives_of(element);
  if (type.is_abstract || alternatives.size() > 1) add_type_names(object, "xsiTypes", alternatives);
  bool has_items = type.content != nullptr || !type.attributes.empty();
  for (const Type* other : alternatives) has_items |= other->content != nullptr || !other->attributes.empty();
  object.set("hasItems", has_items);
  return type.node;
}

}  // namespace

Value describe(SchemaSet& schemas, const Item& item, std::string_view path) {
  static constexpr Declaration kWildcard{.name = {.uri = "", .local = "*"}};
  const Declaration* declaration = item.element;
  if (declaration == nullptr) declaration = item.attribute == nullptr ? &kWildcard : item.attribute;
  Value object = Value::object();
  add_text(object, "kind", item.element != nullptr ? "element" : item.attribute != nullptr ? "attribute" : "wildcard");
  object.add("name", declaration->name.local).add("path", path).add("namespace", declaration->name.uri);
  add_occurrence(object, item);
  object.add("hasItems", false);
  const Node* type_node = nullptr;
  try {
    if (item.element != nullptr) type_node = add_element_type(object, schemas, *item.element);
    if (item.attribute != nullptr) {
      const SimpleType& type = schemas.type_of(*item.attribute);
      add_text(object, "type", type.name.local);
      object.add("value", describe_value(type));
    }
  } catch (const Error& error) {
    add_text(object, "problem", concat({error.cause, " (", error.file, ", line ", error.position.line, ")"}));
  }
  if (declaration->fixed) object.add("fixed", *declaration->fixed);
  if (declaration->default_value) object.add("default", *declaration->default_value);
  for (const Node* node : {item.node, declaration->node, type_node}) {
    if (!object.has("documentation")) add_text(object, "documentation", documentation_of(node));
  }
  return object;
}

Value describe_root(const Element& element) {
  Value root = Value::object();
  root.add("name", element.name.local).add("namespace", element.name.uri);
  add_text(root, "documentation", documentation_of(element.node));
  return root;
}

}  // namespace rowtree::xsd
