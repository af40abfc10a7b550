#include "to_xml/mapped/compile/markup.h"

#include <algorithm>

namespace rowtree::mapped {
namespace {

class Prefixes {
 public:
  Prefixes(const CompiledMapping& mapping, const xsd::SchemaSet& schemas) : schemas_(&schemas) {
    // The root's namespace can be the default unless something has to be in no namespace.
    const bool has_unqualified = std::ranges::any_of(mapping.tree.elements, [](const Element* element) {
      return element->declaration != nullptr &&
             (element->declaration->name.uri.empty() || (element->names_type && element->type->name.uri.empty()));
    });
    if (!has_unqualified) default_uri_ = mapping.root.name.uri;
    if (!default_uri_.empty()) declarations_.push_back({.prefix = "", .uri = std::string(default_uri_)});
    for (const auto& [prefix, uri] : mapping.implied ? mapping.implied->namespaces() : mapping.mapping.namespaces) {
      if (prefix.empty() ? !mapping.implied && uri != default_uri_
                         : prefix == "xsi" && uri != xsd::kInstanceNamespace) {
        fail_option("namespaces", {"cannot bind the prefix ", excerpt(prefix), ", whose meaning the schema decides"});
      }
      if (!prefix.empty() || mapping.implied) declarations_.push_back({.prefix = prefix, .uri = uri});
    }
  }

  std::string qualified(const xsd::QName& name, bool may_use_default) {
    if (name.uri.empty() || (may_use_default && name.uri == default_uri_)) return std::string(name.local);
    return concat({prefix_of(name.uri), ":", name.local});
  }

  /// Declares one if need be. The user's come first.
  std::string prefix_of(std::string_view uri) {
    if (uri == xsd::kXmlNamespace) return "xml";
    const bool is_instance = uri == xsd::kInstanceNamespace;
    for (const xml::Declaration& known : declarations_) {
      if (known.uri == uri && (is_instance ? known.prefix == "xsi" : !known.prefix.empty())) return known.prefix;
    }
    std::string prefix(is_instance ? "xsi" : schemas_->prefix_of(uri));
    while (prefix.empty() || prefix == "xml" || (prefix == "xsi" && !is_instance) ||
           std::ranges::find(declarations_, prefix, &xml::Declaration::prefix) != declarations_.end()) {
      prefix = concat({"ns", ++made_prefixes_});
    }
    declarations_.push_back({.prefix = prefix, .uri = std::string(uri)});
    return prefix;
  }

  void declare_all(xml::Writer& xml) const {
    for (const auto& [prefix, uri] : declarations_) xml.declare(prefix, uri);
  }

 private:
  const xsd::SchemaSet* schemas_;
  std::string_view default_uri_;
  std::vector<xml::Declaration> declarations_;
  std::size_t made_prefixes_ = 0;
};

/// Returns the depth of the element's children.
std::size_t spell(const Element& element, std::size_t depth, Prefixes& prefixes, const xml::Writer& xml,
                  Markup& markup) {
  const std::string name = prefixes.qualified(element.declaration->name, true);
  if (element.names_type) prefixes.qualified(element.type->name, true);
  if (element.names_type || element.may_be_nil || element.step->link.kind == LinkKind::nil) {
    prefixes.prefix_of(xsd::kInstanceNamespace);
  }
  for (const Slot* slot : element.slots) {
    if (slot->role == Slot::Role::text) markup.text = slot;
    if (slot->role != Slot::Role::attribute) continue;
    const std::string_view step_name = slot->step->name;
    const xsd::QName attribute = slot->declaration != nullptr
                                     ? slot->declaration->name
                                     : xsd::QName{xsd::kInstanceNamespace, step_name.substr(step_name.find(':') + 1)};
    markup.attributes.push_back({.slot = slot, .name = Buffer(prefixes.qualified(attribute, false))});
  }
  markup.is_cdata = element.step->is_cdata;
  markup.holds_xml = element.step->holds_xml;
  markup.is_bare_text = element.step->name == kTextStep;
  const bool is_mixed = (element.type->is_mixed && markup.text != nullptr) || !element.step->named(kTextStep).empty();
  markup.tags = xml.spell(name, depth, is_mixed);
  return depth == xml::kInline || is_mixed ? xml::kInline : depth + 1;
}

}  // namespace

std::vector<Markup> spell_markup(const CompiledMapping& mapping, const xsd::SchemaSet& schemas, xml::Writer& xml) {
  const auto& elements = mapping.tree.elements;
  Prefixes prefixes(mapping, schemas);
  std::vector<Markup> markup(elements.size());
  std::vector<std::size_t> inner_depths(elements.size());
  for (const Element* element : std::span(elements).subspan(1)) {
    const std::size_t depth = inner_depths[element->parent->id];
    inner_depths[element->id] =
        element->declaration == nullptr ? depth : spell(*element, depth, prefixes, xml, markup[element->id]);
  }
  for (const Slot* slot : mapping.tree.slots) {
    if (const Element* repeated = mapping.grouping.of(*slot).repeated) markup[repeated->id].split = slot;
  }
  for (const Element* element : elements) {
    if (element->declaration == nullptr) continue;
    const bool is_root = element->step == &mapping.links.root();
    xml.write_to(markup[element->id].opening);
    if (is_root) xml.xml_declaration();
    if (is_root && !mapping.mapping.prolog.empty()) xml.break_line(0).out().append(mapping.mapping.prolog);
    xml.open(markup[element->id].tags);
    if (is_root) prefixes.declare_all(xml);
    if (element->names_type) xml.attribute("xsi:type", prefixes.qualified(element->type->name, true));
  }
  return markup;
}

}  // namespace rowtree::mapped
