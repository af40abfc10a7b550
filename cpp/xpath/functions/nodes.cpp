// Functions on nodes, names and documents (Functions and Operators 2, 11, 14 and 15.5), and XSLT's `document` and
// `generate-id`.
#include <algorithm>
#include <array>

#include "base/text.h"
#include "formats/xml/names.h"
#include "xpath/functions/function.h"
#include "xsd/model/model.h"
#include "xsd/values/text.h"

namespace rowtree::xpath {
namespace {

/// All empty without a node.
Spelling spelling_of(const Call& call) {
  const Item* node = call.item(0);
  return node == nullptr ? Spelling{"", "", ""} : node->tree->spelling(node->node());
}

void node_name(Call& call) {
  const Spelling name = spelling_of(call);
  if (!name.local.empty()) call.give(make_qname(name.uri, name.qualified, call.arena()));
}

void language(Call& call) {
  const Tree& tree = *call[1][0].tree;
  std::optional<std::string_view> declared;
  for (NodeId node = call[1][0].node(); node != kNoNode && !declared; node = tree.parent(node)) {
    declared = tree.attribute(node, "lang", xsd::kXmlNamespace);
  }
  call.give_boolean(declared && (lower_case(*declared) + "-").starts_with(lower_case(call.text(0)) + "-"));
}

void nilled(Call& call) {
  // Only a schema makes an element nil, and rules see none.
  for (const Item& node : call[0]) {
    if (node.tree->kind(node.node()) == Kind::element) call.give_boolean(false);
  }
}

void check_qname(std::string_view name) {
  if (!xml::is_qname(name)) raise("FOCA0002", {excerpt(name), " is not a qualified name"});
}

void qname(Call& call) {
  check_qname(call.text(1));
  if (call.text(0).empty() && call.text(1).contains(':'))
    raise("FOCA0002", {excerpt(call.text(1)), " needs a namespace"});
  call.give(make_qname(call.text(0), call.text(1), call.arena()));
}

void resolve_qname(Call& call) {
  if (call[0].empty()) return;
  const std::string_view name = xsd::without_outer_spaces(call.text(0));
  check_qname(name);
  const std::string_view prefix = name.substr(0, name.contains(':') ? name.find(':') : 0);
  const std::optional<std::string_view> uri = call[1][0].tree->uri_of(call[1][0].node(), prefix);
  if (!uri && !prefix.empty()) raise("FONS0004", {"the prefix of ", excerpt(name), " is not declared"});
  call.give(make_qname(uri.value_or(""), name, call.arena()));
}

void part_of_qname(Call& call, std::string_view QNameParts::* member) {
  for (const Item& name : call[0]) {
    const std::string_view part = parts_of_qname(name).*member;
    if (member == &QNameParts::uri)
      call.give(Item::of_text(part, Type::any_uri));
    else if (!part.empty())
      call.give_view(part);
  }
}

void uri_for_prefix(Call& call) {
  if (const auto uri = call[1][0].tree->uri_of(call[1][0].node(), call.text(0)))
    call.give(Item::of_text(*uri, Type::any_uri));
}

void prefixes_in_scope(Call& call) {
  const Tree& tree = *call[0][0].tree;
  const NodeId element = call[0][0].node();
  for (NodeId node = element + 1; node < tree.end(element) && tree.kind(node) == Kind::namespace_binding; ++node) {
    call.give_view(tree.spelling(node).local);
  }
}

const Tree* find_document(const Call& call, std::string_view location) {
  const Program& program = call.evaluator.program;
  constexpr std::uint64_t kStepsToResolve = 50;
  call.evaluator.work.spend(kStepsToResolve);
  return program.find_document ? program.find_document(call.expression.value.text(), location) : nullptr;
}

void documents(Call& call) {
  std::vector<const Tree*> trees;
  for (const Item& item : call[0]) {
    const std::string_view location = call.text_of(item);
    const Tree* tree = find_document(call, location);
    if (tree == nullptr) raise("FODC0002", {excerpt(location), " is not among the given files"});
    if (std::ranges::count(trees, tree) > 0) continue;
    trees.push_back(tree);
    call.give(Item::of_node(*tree, 0));
  }
}

void generate_id(Call& call) {
  const Item* node = call.item(0);
  call.give_copy(node == nullptr ? "" : concat({"d", node->tree->rank(), "n", node->node()}));
}

constexpr auto kFunctions = std::to_array<Function>({
    {"name", "node?", Shape::text, [](Call& call) { call.give_view(spelling_of(call).qualified); },
     Implied::context_item},
    {"local-name", "node?", Shape::text, [](Call& call) { call.give_view(spelling_of(call).local); },
     Implied::context_item},
    {"namespace-uri", "node?", Shape::text,
     [](Call& call) { call.give(Item::of_text(spelling_of(call).uri, Type::any_uri)); }, Implied::context_item},
    {"node-name", "node?", Shape::other, node_name},
    {"root", "node?", Shape::nodes,
     [](Call& call) {
       for (const Item& node : call[0]) call.give(Item::of_node(*node.tree, 0));
     },
     Implied::context_item},
    {"lang", "string? node", Shape::boolean, language, Implied::context_item},
    {"nilled", "node?", Shape::boolean, nilled},
    {"QName", "string? string", Shape::other, qname},
    {"resolve-QName", "string? node", Shape::other, resolve_qname, Implied::nothing, true},
    {"prefix-from-QName", "QName?", Shape::text, [](Call& call) { part_of_qname(call, &QNameParts::prefix); }},
    {"local-name-from-QName", "QName?", Shape::text, [](Call& call) { part_of_qname(call, &QNameParts::local); }},
    {"namespace-uri-from-QName", "QName?", Shape::text, [](Call& call) { part_of_qname(call, &QNameParts::uri); }},
    {"namespace-uri-for-prefix", "string? node", Shape::text, uri_for_prefix, Implied::nothing, true},
    {"in-scope-prefixes", "node", Shape::text, prefixes_in_scope, Implied::nothing, true},
    {"doc", "string?", Shape::nodes, documents},
    {"document", "item*", Shape::nodes, documents},
    {"doc-available", "string?", Shape::boolean,
     [](Call& call) { call.give_boolean(!call[0].empty() && find_document(call, call.text(0)) != nullptr); }},
    {"generate-id", "node?", Shape::text, generate_id, Implied::context_item},
});

}  // namespace

std::span<const Function> node_functions() { return kFunctions; }

}  // namespace rowtree::xpath
