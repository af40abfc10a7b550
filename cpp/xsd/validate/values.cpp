#include "xsd/validate/values.h"

#include <algorithm>
#include <string>
#include <vector>

#include "base/hints.h"

namespace rowtree::xsd {
namespace {

bool is_fixed_value(const OpenDocument& document, const SimpleType& type, const Declaration& declaration,
                    std::string_view value) {
  const std::string_view fixed = declaration.fixed.value_or(value);
  if (value == fixed && type.variety == Variety::atomic && type.primitive != Primitive::qname) return true;
  return !declaration.fixed || type.same_value(value, fixed, &document, declaration.prefixes);
}

bool names_known_entities(const OpenDocument& document, const SimpleType& type, std::string_view value) {
  if (!type.names_others || type.built_in.starts_with("ID")) return true;
  std::vector<Atom> atoms;
  type.split(value, &document, atoms);
  return std::ranges::all_of(atoms, [&](const Atom& atom) {
    if (atom.type->built_in != "ENTITY") return true;
    const xml::Entity* entity = document.reader.dtd().find_entity(concat({"&", without_outer_spaces(atom.text), ";"}));
    return entity != nullptr && entity->kind == xml::Entity::Kind::unparsed;
  });
}

}  // namespace

ROWTREE_APART bool check_unusual_value(OpenDocument& document, const SimpleType& type, const Declaration* declaration,
                                       std::string_view value, std::string_view attribute) {
  std::string why;
  if (!type.accepts(value, &document)) {
    why = type.refusal(value, &document);
  } else if (declaration != nullptr && !is_fixed_value(document, type, *declaration, value)) {
    why = concat({"is not ", excerpt(declaration->fixed.value_or("")), ", which the schema fixes"});
  } else if (!names_known_entities(document, type, value)) {
    why = "names no unparsed entity of the DTD";
  } else {
    return true;
  }
  document.refuse("INVALID_VALUE", {value.empty() ? "the empty value" : excerpt(value), " ", why},
                  concat({attribute.empty() ? "" : "@", attribute}), value);
  return false;
}

}  // namespace rowtree::xsd
