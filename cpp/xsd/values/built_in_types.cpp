// The types that XSD 1.0 defines itself (Datatypes, section 3).
#include "xsd/load/resolver.h"
#include "xsd/regex/pattern.h"
#include "xsd/values/derived_types.h"
#include "xsd/values/text.h"

namespace rowtree::xsd {
namespace {

/// In the order of `Primitive`.
constexpr std::string_view kPrimitives =
    "anySimpleType string boolean decimal float double duration dateTime time date gYearMonth gYear gMonthDay gDay "
    "gMonth hexBinary base64Binary anyURI QName";

void apply(const DerivedType& derived, SimpleType& value) {
  if (derived.spelling != Spelling::any) value.spelling = derived.spelling;
  if (derived.min != nullptr) value.facets.min_inclusive = derived.min;
  if (derived.max != nullptr) value.facets.max_inclusive = derived.max;
  value.whitespace = value.whitespace == Whitespace::preserve ? Whitespace::replace : Whitespace::collapse;
}

}  // namespace

const Type* Resolver::built_in(std::string_view name) {
  for (const Type* type : built_ins_) {
    if (type->name.local == name) return type;
  }
  // A notation's name is spelled and compared as any other.
  const int primitive = index_of_word(kPrimitives, name == "NOTATION" ? "QName" : name);
  const DerivedType* derived = find_derived(name);
  const bool is_list = has_word("NMTOKENS IDREFS ENTITIES", name);
  if (primitive < 0 && derived == nullptr && !is_list && name != "anyType") return nullptr;

  auto& type = store_.make<Type>();
  type.name = {.uri = kSchemaNamespace, .local = store_.keep(name)};
  if (name != "anyType") {
    type.base = built_in(derived != nullptr ? derived->base : primitive == 0 ? "anyType" : "anySimpleType");
  }
  auto& value = derived == nullptr ? store_.make<SimpleType>() : store_.make<SimpleType>(*type.base->text);
  value.name = type.name;
  type.text = &value;
  type.is_simple = type.base != nullptr;
  if (type.is_simple && !is_list) value.built_in = type.name.local;

  if (derived != nullptr) {
    apply(*derived, value);
  } else if (primitive >= 0) {
    value.primitive = static_cast<Primitive>(primitive);
    if (value.primitive > Primitive::string) value.whitespace = Whitespace::collapse;
  } else if (is_list) {
    value.variety = Variety::list;
    value.whitespace = Whitespace::collapse;
    value.facets.min_length = 1;
    value.members.push_back(built_in(name == "ENTITIES" ? "ENTITY" : name.substr(0, name.size() - 1))->text);
  } else {
    auto& anything = store_.make<Particle>();
    anything.kind = Particle::Kind::wildcard;
    anything.min_occurs = 0;
    anything.max_occurs = kUnbounded;
    anything.wildcard = type.any_attribute = &store_.make<Wildcard>();
    type.content = &anything;
    type.is_mixed = true;
  }
  value.names_others = has_word("ID IDREF IDREFS ENTITY ENTITIES", name);
  if (has_word("Name NMTOKEN QName NOTATION", name)) {
    value.name_pattern = &store_.make<Pattern>(name == "NMTOKEN" ? R"(\c+)" : R"(\i\c*)", host_);
  }
  built_ins_.push_back(&type);
  return &type;
}

}  // namespace rowtree::xsd
