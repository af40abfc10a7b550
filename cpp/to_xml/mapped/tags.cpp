#include "to_xml/mapped/tags.h"

#include <algorithm>

#include "base/error.h"
#include "xml/root_namespaces.h"

namespace rowtree::generate {
namespace {

class TagSpeller {
 public:
  TagSpeller(const Plan& plan, const xsd::SchemaSet& schemas, const xml::Formatting& formatting)
      : schemas_(&schemas), formatting_(&formatting), escaper_(formatting.attribute, characters_removed_) {
    // The root's namespace can be the default unless something has to be in no namespace.
    const Node& root = plan.root();
    const Node& named_root = root.has_variants ? *root.children.front() : root;
    const bool has_unqualified = std::ranges::any_of(plan.nodes, [](const Node* node) {
      return (node->element != nullptr && node->element->name.uri.empty()) ||
             (node->written_type != nullptr && node->written_type->name.uri.empty());
    });
    if (!has_unqualified) default_uri_ = named_root.element->name.uri;
    if (!default_uri_.empty()) declare("", default_uri_);
  }

  /// Declares the user's prefixes. Names in their namespaces then use them too.
  void bind(const Value& namespaces) {
    xml::check_root_namespaces(namespaces);
    for (std::size_t at = 0; at < namespaces.keys().size(); ++at) {
      const std::string& prefix = namespaces.keys()[at];
      const std::string_view uri = namespaces.items()[at].text();
      const bool is_instance = uri == xsd::kInstanceNamespace;
      if (prefix.empty() ? uri != default_uri_ : prefix == "xsi" && !is_instance) {
        fail("OPTION_INVALID", {},
             {"`namespaces` cannot bind the prefix ", excerpt(prefix), ", whose meaning the schema decides"});
      }
      if (prefix.empty()) continue;
      if (!is_instance || prefix == "xsi")
        numbers_by_uri_.try_emplace(std::string(uri), static_cast<std::uint32_t>(prefixes_.size()));
      prefixes_.push_back(prefix);
      declare(prefix, uri);
    }
  }

  /// `depth` is `kNone` inside mixed content, where a line break would become part of the text.
  void spell(Node& node, std::size_t depth) {
    if (node.element != nullptr) {
      spell_element(node, depth);
      depth = depth == kNone || holds_text(node) ? kNone : depth + 1;
    }
    for (Node* child : node.children) spell(*child, depth);
  }

  [[nodiscard]] std::string_view declarations() const { return declarations_.view(); }

 private:
  static bool holds_text(const Node& node) {
    return node.is_mixed &&
           std::ranges::any_of(node.slots, [](const Slot* slot) { return slot->role == Slot::Role::text; });
  }

  void spell_element(Node& node, std::size_t depth) {
    const std::string name = qualified(node.element->name, true);
    if (depth != kNone) formatting_->break_line(node.start_tag, depth);
    if (!holds_text(node)) node.end_tag.append(node.start_tag.view());
    node.end_tag_indent = node.end_tag.size();
    node.start_tag.append(concat({"<", name}));
    node.end_tag.append(concat({"</", name, ">"}));
    if (node.written_type != nullptr) {
      node.start_tag.append(concat({" xsi:type=\"", qualified(node.written_type->name, true), "\""}));
    }
    if (node.written_type != nullptr || node.may_be_nil || node.is_always_nil) prefix_of(xsd::kInstanceNamespace);
    for (Slot* slot : node.slots) {
      if (slot->role != Slot::Role::attribute) continue;
      const std::string_view step_name = slot->step->name;
      const xsd::QName attribute = slot->declaration != nullptr
                                       ? slot->declaration->name
                                       : xsd::QName{xsd::kInstanceNamespace, step_name.substr(step_name.find(':') + 1)};
      slot->lead.append(concat({" ", qualified(attribute, false), "=\""}));
    }
  }

  std::string qualified(const xsd::QName& name, bool may_use_default) {
    if (name.uri.empty() || (may_use_default && name.uri == default_uri_)) return std::string(name.local);
    return concat({prefix_of(name.uri), ":", name.local});
  }

  std::string prefix_of(std::string_view uri) {
    if (uri == xsd::kXmlNamespace) return "xml";
    const auto [entry, is_new] =
        numbers_by_uri_.try_emplace(std::string(uri), static_cast<std::uint32_t>(prefixes_.size()));
    if (!is_new) return prefixes_[entry->second];
    std::string prefix(uri == xsd::kInstanceNamespace ? "xsi" : schemas_->prefix_of(uri));
    const auto is_taken = [&] {
      return prefix.empty() || prefix == "xml" || (prefix == "xsi" && uri != xsd::kInstanceNamespace) ||
             std::ranges::find(prefixes_, prefix) != prefixes_.end();
    };
    while (is_taken()) prefix = concat({"ns", ++made_prefixes_});
    declare(prefix, uri);
    return prefixes_.emplace_back(prefix);
  }

  void declare(std::string_view prefix, std::string_view uri) {
    declarations_.append(concat({" xmlns", prefix.empty() ? "" : ":", prefix, "=\""}));
    escaper_.append(declarations_, uri);
    declarations_.push('"');
  }

  const xsd::SchemaSet* schemas_;
  const xml::Formatting* formatting_;
  std::uint64_t characters_removed_ = 0;
  xml::Escaper escaper_;
  std::string_view default_uri_;
  xml::NameMap numbers_by_uri_;
  std::vector<std::string> prefixes_;
  std::size_t made_prefixes_ = 0;
  Buffer declarations_;
};

}  // namespace

void spell_tags(Plan& plan, const xsd::SchemaSet& schemas, const xml::Formatting& formatting, const Value& namespaces) {
  Node& root = plan.root();
  TagSpeller speller(plan, schemas, formatting);
  speller.bind(namespaces);
  speller.spell(root, 0);
  for (Node* node : root.has_variants ? root.children : plan.top().children) {
    const std::string_view tag = node->start_tag.view();
    const std::string_view name = tag.substr(0, tag.find(' '));
    node->start_tag = Buffer(
        concat({R"(<?xml version="1.0" encoding="UTF-8"?>)", name, speller.declarations(), tag.substr(name.size())}));
  }
}

}  // namespace rowtree::generate
