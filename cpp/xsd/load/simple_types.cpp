// Simple types: restrictions with their facets, lists and unions.
#include <algorithm>
#include <string>

#include "base/error.h"
#include "xsd/load/resolver.h"
#include "xsd/regex/pattern.h"
#include "xsd/values/text.h"

namespace rowtree::xsd {
namespace {

constexpr std::uint32_t kMostMembers = 1000;

void require_that_facet_fits(bool fits, const Node& facet, const SimpleType& type) {
  if (!fits) fail_at(facet, "XSD_INVALID", {"the facet ", facet.tag, " does not apply to ", type.built_in});
}

void apply_length(const Node& facet, SimpleType& type) {
  require_that_facet_fits(type.variety != Variety::union_of && !is_ordered(type.primitive), facet, type);
  Facets& facets = type.facets;
  if (facet.tag != "maxLength") facets.min_length = std::max(facets.min_length, count_in(facet, "value", 0));
  if (facet.tag != "minLength") facets.max_length = std::min(facets.max_length, count_in(facet, "value", kUnbounded));
}

void apply_digits(const Node& facet, SimpleType& type) {
  require_that_facet_fits(type.primitive == Primitive::decimal, facet, type);
  std::uint32_t& most = facet.tag == "totalDigits" ? type.facets.total_digits : type.facets.fraction_digits;
  most = std::min(most, count_in(facet, "value", kUnbounded));
}

void apply_bound(const Node& facet, SimpleType& type) {
  require_that_facet_fits(is_ordered(type.primitive), facet, type);
  std::string_view rest = facet["value"];
  const std::string_view value = take_word(rest);
  if (!is_spelled_as(value, type.primitive, Spelling::any)) {
    fail_at(facet, "XSD_INVALID",
            {facet.tag, " ", excerpt(value), " is not ", describe(type.primitive, Spelling::any)});
  }
  Facets& facets = type.facets;
  const bool is_inclusive = facet.tag.ends_with("Inclusive");
  if (facet.tag.starts_with("min")) {
    (is_inclusive ? facets.min_inclusive : facets.min_exclusive) = value;
  } else {
    (is_inclusive ? facets.max_inclusive : facets.max_exclusive) = value;
  }
}

void add_member(SimpleType& type, const SimpleType& member, const Node& node) {
  type.members.push_back(&member);
  type.size += member.size;
  type.names_others |= member.names_others;
  if (type.size > kMostMembers) fail_at(node, "LIMIT_SCHEMA", {"this union has more than ", kMostMembers, " members"});
}

}  // namespace

const SimpleType& require_simple(const Type* type, const Node& from) {
  if (type == nullptr || !type->is_simple) fail_at(from, "XSD_INVALID", {"this ", from.tag, " needs a simple type"});
  return *type->text;
}

void Resolver::define_simple_type(const Node& node, Type& type) {
  const Node* derivation = node.child("restriction list union");
  if (derivation == nullptr) fail_at(node, "XSD_INVALID", {"a simpleType needs a restriction, a list or a union"});
  type.is_simple = true;
  if (derivation->tag == "restriction") {
    type.base = given_type(*derivation, "base");
    type.text = & restrict(require_simple(type.base, *derivation), *derivation, type.name);
    return;
  }
  auto& value = store_.make<SimpleType>();
  value.name = type.name;
  if (derivation->tag == "list") {
    value.variety = Variety::list;
    value.whitespace = Whitespace::collapse;
    add_member(value, require_simple(given_type(*derivation, "itemType"), *derivation), node);
  } else {
    value.variety = Variety::union_of;
    for (const Setting& setting : derivation->settings) {
      if (setting.name != "memberTypes") continue;
      add_member(value, require_simple(&referenced_type(*derivation, setting), *derivation), node);
    }
    for (const Node* member : derivation->children) {
      if (member->tag == "simpleType") add_member(value, *this->type(*member).text, node);
    }
    if (value.members.empty()) fail_at(node, "XSD_INVALID", {"a union needs members"});
  }
  type.base = built_in("anySimpleType");
  type.text = &value;
}

const SimpleType& Resolver::restrict(const SimpleType& base, const Node& restriction, const QName& name) {
  mind_later_constructs(restriction);
  count_inherited(base.facets.enumeration.size(), restriction);
  auto& type = store_.make<SimpleType>(base);
  type.name = name;
  Facets& facets = type.facets;
  NameMap* enumerated = nullptr;
  const Node* first_pattern = nullptr;
  std::string patterns;
  std::string scratch;
  for (const Node* facet : restriction.children) {
    const std::string_view tag = facet->tag;
    const std::string_view value = (*facet)["value"];
    if (tag == "enumeration") {
      if (enumerated == nullptr) {
        if (type.primitive == Primitive::qname && !is_for_validation_) {
          fail_at(*facet, "XSD_UNSUPPORTED", {"an enumeration of xs:QName values is not supported"});
        }
        facets.enumerated = enumerated = &store_.make<NameMap>();
        facets.enumeration.clear();
      }
      Buffer key;
      base.append_key(key, value, is_for_validation_ ? facet->prefixes : nullptr);
      if (!enumerated->try_emplace(std::string(key.view())).second) continue;
      facets.enumeration.push_back(store_.keep(normalize(value, base.whitespace, scratch)));
    } else if (tag == "pattern") {
      patterns += concat({first_pattern == nullptr ? "" : "|", value});
      if (first_pattern == nullptr) first_pattern = facet;
    } else if (tag == "assertion") {
      facets.assertions.push_back(facet);
    } else if (tag == "whiteSpace") {
      const int level = index_of_word("preserve replace collapse", normalize(value, Whitespace::collapse, scratch));
      type.whitespace = static_cast<Whitespace>(std::max(level, static_cast<int>(type.whitespace)));
    } else if (has_word("length minLength maxLength", tag)) {
      apply_length(*facet, type);
    } else if (has_word("totalDigits fractionDigits", tag)) {
      apply_digits(*facet, type);
    } else if (has_word("minInclusive minExclusive maxInclusive maxExclusive", tag)) {
      apply_bound(*facet, type);
    }
  }
  if (first_pattern == nullptr) return type;
  try {
    facets.patterns.push_back(&store_.make<Pattern>(store_.keep(patterns), host_));
  } catch (const Error& error) {
    fail_at(*first_pattern, error.code, {error.cause});
  }
  return type;
}

}  // namespace rowtree::xsd
