// Speed: warm
#include "xsd/validate/attributes.h"

#include <algorithm>
#include <cstdint>

#include "base/hints.h"
#include "xsd/validate/values.h"
#include "xsd/validate/wording.h"

namespace rowtree::xsd {
namespace {

using Kind = AttributeRule::Kind;

ROWTREE_COLD void check_one_id(OpenDocument& document, const Type& type, std::uint32_t ids) {
  for (const Attribute* attribute : type.attributes) {
    if (document.grammar->schemas().type_of(*attribute).built_in == "ID") ++ids;
  }
  if (ids > 1) document.refuse("INVALID_ATTRIBUTE", {"an element may have only one attribute of the type ID"});
}

ROWTREE_COLD void refuse_attribute(OpenDocument& document, const xml::Attribute& attribute, Kind kind,
                                   const Type& owner) {
  const QName name = document.name_of(attribute.name);
  document.refuse("INVALID_ATTRIBUTE",
                  {kind == Kind::undeclared ? explain_undeclared(concat({"the attribute ", name.local}), name.uri)
                                            : explain_unknown_attribute(name, document.current_name(), owner)},
                  concat({"@", name.local}), attribute.value);
}

/// Unless it is there but misspelled, which has had its message.
ROWTREE_COLD void refuse_absence(OpenDocument& document, const QName& absent, const Type& owner) {
  for (const xml::Attribute& given : document.reader.attributes()) {
    const QName name = document.name_of(given.name);
    const bool is_allowed = std::ranges::count(owner.attributes, name, &Attribute::name) > 0 ||
                            name.uri == kInstanceNamespace ||
                            (owner.any_attribute != nullptr && owner.any_attribute->allows(name.uri));
    if (!is_allowed && !explain_near_miss(name, {&absent, 1}).empty()) return;
  }
  document.refuse("INVALID_MISSING_ATTRIBUTE",
                  {"the attribute ", absent.local, " is missing on ", tag(document.current_name())},
                  concat({"@", absent.local}));
}

ROWTREE_APART void check_absent_attributes(OpenDocument& document, const Type& type) {
  for (const Attribute* attribute : type.attributes) {
    const std::optional<std::string_view> implied = implied_value(*attribute);
    const auto is_it = [&](const xml::Attribute& given) { return document.name_of(given.name) == attribute->name; };
    if ((!implied && !attribute->is_required) || std::ranges::any_of(document.reader.attributes(), is_it)) continue;
    if (attribute->is_required) {
      refuse_absence(document, attribute->name, type);
      continue;
    }
    document.borrowed_prefixes = attribute->prefixes;
    document.identity.attribute(attribute->name, document.grammar->schemas().type_of(*attribute), implied.value_or(""));
    document.borrowed_prefixes = nullptr;
  }
}

}  // namespace

void check_attributes(OpenDocument& document, const TypeRule& rule) {
  IdentityChecker& identity = document.identity;
  std::uint32_t required = 0;
  std::uint32_t ids_by_wildcard = 0;
  for (const xml::Attribute& attribute : document.reader.attributes()) {
    const AttributeRule& use = document.grammar->attribute(rule, document.spelled(attribute.name));
    if (use.type != nullptr) {
      if (use.kind == Kind::declared && use.attribute->is_required) ++required;
      if (use.kind == Kind::by_wildcard && use.type->built_in == "ID") ++ids_by_wildcard;
      if (check_value(document, *use.type, use.attribute, attribute.value, use.attribute->name.local) &&
          (use.type->names_others || identity.is_active())) {
        identity.attribute(use.attribute->name, *use.type, attribute.value);
      }
    } else if (use.kind == Kind::undeclared || use.kind == Kind::forbidden) {
      refuse_attribute(document, attribute, use.kind, *rule.type);
    } else {
      if (use.kind == Kind::of_missing_schema) document.pass_over(attribute.name);
      static const SimpleType kAnyText;
      if (identity.is_active()) identity.attribute(document.name_of(attribute.name), kAnyText, attribute.value);
    }
  }
  if (ids_by_wildcard > 0) check_one_id(document, *rule.type, ids_by_wildcard);
  if (required < rule.required_attributes || (identity.is_active() ? rule.has_defaults : rule.has_default_references)) {
    check_absent_attributes(document, *rule.type);
  }
}

}  // namespace rowtree::xsd
