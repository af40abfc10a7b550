#include "xsd/validate/instance.h"

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "base/hints.h"
#include "base/text.h"
#include "xsd/validate/wording.h"

namespace rowtree::xsd {
namespace {

std::optional<std::string_view> instance_attribute(const OpenDocument& document, std::string_view local) {
  for (const xml::Attribute& attribute : document.reader.attributes()) {
    if (attribute.name.local() == local && document.name_of(attribute.name).uri == kInstanceNamespace) {
      return without_outer_spaces(attribute.value);
    }
  }
  return std::nullopt;
}

std::string_view location_for(const OpenDocument& document, std::string_view uri) {
  if (uri.empty()) return instance_attribute(document, "noNamespaceSchemaLocation").value_or("");
  for (std::string_view rest = instance_attribute(document, "schemaLocation").value_or(""); !rest.empty();) {
    const bool is_own = take_word(rest) == uri;
    const std::string_view location = take_word(rest);
    if (is_own) return location;
  }
  return "";
}

void refuse_type(OpenDocument& document, std::string_view value, const Element* element) {
  SchemaSet& schemas = document.grammar->schemas();
  const std::optional<QName> name = document.expand(value);
  if (name) document.grammar->require_schema_of(*name, "type");
  const bool is_known = name && schemas.global_type(*name) != nullptr;
  const auto choices = element == nullptr ? std::span<const Type* const>() : schemas.alternatives_of(*element);
  std::vector<QName> names;
  for (const Type* choice : choices) names.push_back(choice->name);
  std::string why = name && !is_known ? explain_near_miss(*name, names) : "";
  if (why.empty()) {
    const char* unknown = name ? "names no type of the schema" : "is not a name with a declared prefix";
    why = concat({is_known ? "cannot replace the element's own type" : unknown, describe_types(choices)});
  }
  document.refuse("INVALID_TYPE", {"the xsi:type ", excerpt(value), " ", why}, "@xsi:type", value);
}

void refuse_unusable(OpenDocument& document, const Element* element, const Type& type) {
  SchemaSet& schemas = document.grammar->schemas();
  const std::string shown = tag(document.current_name());
  if (element != nullptr && element->is_abstract) {
    const Particle place{.kind = Particle::Kind::element, .element = element};
    const bool has_substitutes = !schemas.substitutes_of(*element).empty();
    document.refuse("INVALID_ELEMENT",
                    {shown, " is abstract, so it is not allowed in a document",
                     has_substitutes ? concat({"; expected ", describe_particle(place, schemas)}) : ""});
  } else if (type.is_abstract) {
    document.refuse("INVALID_TYPE",
                    {"the type ", type.name.local, " is abstract, so ", shown, " needs an xsi:type that is not",
                     element == nullptr ? "" : describe_types(schemas.alternatives_of(*element))});
  } else {
    document.refuse("INVALID_ELEMENT", {explain_undeclared(shown, document.name_of(document.reader.name()).uri)});
  }
}

void apply_nil(OpenDocument& document, std::string_view value, const Element* element) {
  const bool is_nil = value == "true" || value == "1";
  const char* objection = nullptr;
  if (element != nullptr && element->fixed && is_nil) objection = "may not be true, since the element's value is fixed";
  if (element != nullptr && !element->is_nillable) objection = "is not allowed, since the element is not nillable";
  if (!is_nil && value != "false" && value != "0") objection = "must be true, false, 1 or 0";
  OpenElement& open = document.open.back();
  open.is_nil = is_nil && element != nullptr;
  open.is_spoiled = objection != nullptr;
  if (objection != nullptr) document.refuse("INVALID_NIL", {"xsi:nil ", objection}, "@xsi:nil", value);
}

}  // namespace

ChildRule choose_root(OpenDocument& document, Grammars& grammars) {
  const QName name = document.name_of(document.reader.name());
  document.adopt(grammars.choose(name, location_for(document, name.uri)));
  const Element* element = document.grammar->root(name);
  const Element* required = grammars.required_root();
  const bool is_allowed = required != nullptr ? element == required
                                              : element != nullptr || instance_attribute(document, "type").has_value();
  return is_allowed ? document.grammar->child_rule(element) : ChildRule();
}

void refuse_root(OpenDocument& document, const Grammars& grammars) {
  SchemaSet& schemas = document.grammar->schemas();
  const QName name = document.name_of(document.reader.name());
  const Element* const required = grammars.required_root();
  if (required == nullptr) document.grammar->require_schema_of(name, "element");
  const std::span only(&required, 1);
  document.refuse("INVALID_ROOT", {required == nullptr ? explain_unknown_root(name, schemas.roots(), schemas.globals())
                                                       : explain_unknown_root(name, only, only)});
}

ROWTREE_APART TypeRule* settle_type(OpenDocument& document, const ChildRule& child) {
  const Element* element = child.element;
  TypeRule* rule = child.rule;
  const std::optional<std::string_view> given = instance_attribute(document, "type");
  if (given) {
    const std::optional<QName> name = document.expand(*given);
    rule = name ? document.grammar->given_rule(element, *name) : nullptr;
    if (rule == nullptr) {
      refuse_type(document, *given, element);
      return nullptr;
    }
  }
  const bool is_undeclared = element == nullptr && !given && !document.pass_over(document.reader.name());
  if (rule->type->is_abstract ||
      (element != nullptr ? element->is_abstract : is_undeclared && child.needs_declaration)) {
    refuse_unusable(document, element, *rule->type);
    return nullptr;
  }
  if (const auto nil = instance_attribute(document, "nil")) apply_nil(document, *nil, element);
  return rule;
}

}  // namespace rowtree::xsd
