#include "xsd/load/soundness.h"

#include <algorithm>
#include <array>
#include <cstddef>
#include <vector>

#include "base/text.h"

namespace rowtree::xsd {
namespace {

/// Each attempt at a definition that fails costs memory.
constexpr std::size_t kMostPostponed = 200;

/// What XSD 1.0 or 1.1 allows on and in its elements, `id` and annotations aside.
struct Syntax {
  std::string_view tags;
  std::string_view settings;
  std::string_view children;
};

constexpr auto kSyntax = std::to_array<Syntax>({
    {.tags = "element",
     .settings = "name ref type minOccurs maxOccurs default fixed nillable form abstract substitutionGroup block final",
     .children = "simpleType complexType unique key keyref alternative"},
    {.tags = "enumeration pattern length minLength maxLength minInclusive maxInclusive minExclusive maxExclusive "
             "totalDigits fractionDigits whiteSpace explicitTimezone",
     .settings = "value fixed"},
    {.tags = "complexType",
     .settings = "name mixed abstract block final defaultAttributesApply",
     .children = "sequence choice all group simpleContent complexContent attribute attributeGroup anyAttribute assert "
                 "openContent"},
    {.tags = "sequence choice all", .settings = "minOccurs maxOccurs", .children = "element sequence choice group any"},
    {.tags = "attribute", .settings = "name ref type use default fixed form inheritable", .children = "simpleType"},
    {.tags = "simpleContent complexContent", .settings = "mixed", .children = "extension restriction"},
    {.tags = "extension",
     .settings = "base",
     .children = "sequence choice all group attribute attributeGroup anyAttribute assert openContent"},
    {.tags = "restriction",
     .settings = "base",
     .children = "enumeration pattern length minLength maxLength minInclusive maxInclusive minExclusive maxExclusive "
                 "totalDigits fractionDigits whiteSpace simpleType sequence choice all group attribute attributeGroup "
                 "anyAttribute assert assertion explicitTimezone openContent"},
    {.tags = "simpleType", .settings = "name final", .children = "restriction list union"},
    {.tags = "list union", .settings = "itemType memberTypes", .children = "simpleType"},
    {.tags = "group", .settings = "name ref minOccurs maxOccurs", .children = "sequence choice all"},
    {.tags = "attributeGroup", .settings = "name ref", .children = "attribute attributeGroup anyAttribute"},
    {.tags = "any anyAttribute", .settings = "namespace processContents minOccurs maxOccurs notNamespace notQName"},
    {.tags = "unique key keyref", .settings = "name refer ref", .children = "selector field"},
    {.tags = "selector field", .settings = "xpath xpathDefaultNamespace"},
    {.tags = "schema",
     .settings = "targetNamespace elementFormDefault attributeFormDefault blockDefault finalDefault version "
                 "xpathDefaultNamespace",
     .children =
         "element complexType simpleType attribute group attributeGroup include import redefine override notation"},
    {.tags = "include import redefine override",
     .settings = "schemaLocation namespace",
     .children = "element complexType simpleType attribute group attributeGroup notation"},
});

void check_syntax(const Node& node) {
  const auto syntax = std::ranges::find_if(kSyntax, [&](const Syntax& one) { return has_word(one.tags, node.tag); });
  if (syntax == kSyntax.end()) return;
  for (const Setting& setting : node.settings) {
    const std::string_view name = setting.name;
    if (name == "id" || has_word(syntax->settings, name)) continue;
    if (has_word("defaultAttributes targetNamespace", name))
      fail_later_version(node, concat({name, " on xs:", node.tag}));
    fail_at(node, "XSD_INVALID", {"xs:", node.tag, " takes no attribute ", name, ", only ", syntax->settings});
  }
  for (const Node* child : node.children) {
    if (child->tag == "defaultOpenContent") fail_later_version(*child, "xs:defaultOpenContent");
    if (!has_word(syntax->children, child->tag)) {
      fail_at(*child, "XSD_INVALID", {"xs:", child->tag, " is not allowed in xs:", node.tag});
    }
  }
}

void resolve(Resolver& resolver, const Node& node) {
  if (node.tag == "element") resolver.type_of(resolver.element(node));
  if (node.tag == "attribute") resolver.type_of(resolver.attribute(node));
  if (kind_of(node) == "type") resolver.type(node);
}

}  // namespace

void check_soundness(Resolver& resolver) {
  std::vector<const Node*> nodes;
  for (const Document* document : resolver.library().own_documents()) nodes.push_back(document->root);
  for (std::size_t next = 0; next < nodes.size(); ++next) {
    check_syntax(*nodes[next]);
    for (const Node* child : nodes[next]->children) nodes.push_back(child);
  }
  std::size_t postponed = 0;
  for (const Node* node : nodes) {
    try {
      resolve(resolver, *node);
    } catch (const Error& error) {
      if (!has_word("XSD_MISSING_SCHEMA XSD_UNSUPPORTED", error.code)) throw;
      if (++postponed == kMostPostponed) return;
    }
  }
}

}  // namespace rowtree::xsd
