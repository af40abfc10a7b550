// The types that XSD 1.0 defines itself (Datatypes, section 3).
#include <array>

#include "xsd/load/resolver.h"
#include "xsd/regex/pattern.h"
#include "xsd/values/text.h"

namespace rowtree::xsd {
namespace {

/// In the order of `Primitive`.
constexpr std::string_view kPrimitives =
    "anySimpleType string boolean decimal float double duration dateTime time date gYearMonth gYear gMonthDay gDay "
    "gMonth hexBinary base64Binary anyURI QName";

struct DerivedType {
  const char* name;
  const char* base;
  /// These three are inherited where they are not given.
  Spelling spelling = Spelling::any;
  const char* min = nullptr;
  const char* max = nullptr;
};

constexpr auto kDerivedTypes = std::to_array<DerivedType>({
    {.name = "normalizedString", .base = "string"},
    {.name = "token", .base = "normalizedString"},
    {.name = "language", .base = "token", .spelling = Spelling::language},
    {.name = "NMTOKEN", .base = "token", .spelling = Spelling::name_token},
    {.name = "Name", .base = "token", .spelling = Spelling::name},
    {.name = "NCName", .base = "Name", .spelling = Spelling::name_without_colon},
    {.name = "ID", .base = "NCName"},
    {.name = "IDREF", .base = "NCName"},
    {.name = "ENTITY", .base = "NCName"},
    {.name = "integer", .base = "decimal", .spelling = Spelling::integer},
    {.name = "nonPositiveInteger", .base = "integer", .max = "0"},
    {.name = "negativeInteger", .base = "nonPositiveInteger", .max = "-1"},
    {.name = "long", .base = "integer", .min = "-9223372036854775808", .max = "9223372036854775807"},
    {.name = "int", .base = "long", .min = "-2147483648", .max = "2147483647"},
    {.name = "short", .base = "int", .min = "-32768", .max = "32767"},
    {.name = "byte", .base = "short", .min = "-128", .max = "127"},
    {.name = "nonNegativeInteger", .base = "integer", .min = "0"},
    {.name = "positiveInteger", .base = "nonNegativeInteger", .min = "1"},
    {.name = "unsignedLong",
     .base = "nonNegativeInteger",
     .spelling = Spelling::unsigned_integer,
     .max = "18446744073709551615"},
    {.name = "unsignedInt", .base = "unsignedLong", .max = "4294967295"},
    {.name = "unsignedShort", .base = "unsignedInt", .max = "65535"},
    {.name = "unsignedByte", .base = "unsignedShort", .max = "255"},
});

const DerivedType* find_derived(std::string_view name) {
  for (const DerivedType& derived : kDerivedTypes) {
    if (name == derived.name) return &derived;
  }
  return nullptr;
}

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
