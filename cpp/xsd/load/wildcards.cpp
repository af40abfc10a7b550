#include "xsd/load/wildcards.h"

#include <algorithm>

#include "base/text.h"

namespace rowtree::xsd {
namespace {

constexpr std::size_t kMostNamespaces = 1000;

const Wildcard* combine(const Wildcard* first, const Wildcard* second, bool needs_both, Store& store) {
  if (first == nullptr || second == nullptr) return first == nullptr ? second : first;
  const auto holds = [&](bool left, bool right) { return needs_both ? left && right : left || right; };
  auto& result = store.make<Wildcard>(first->process, holds(first->is_negated, second->is_negated));
  for (const Wildcard* source : {first, second}) {
    for (const std::string_view uri : source->uris) {
      if (holds(first->allows(uri), second->allows(uri)) != result.allows(uri)) result.uris.push_back(uri);
    }
  }
  return &result;
}

}  // namespace

const Wildcard* read_wildcard(const Node& node, Store& store) {
  const std::string_view process = node["processContents"];
  const int level = index_of_word("skip lax strict", process.empty() ? "strict" : process);
  if (level < 0) fail_at(node, "XSD_INVALID", {"processContents is ", excerpt(process), ", not skip, lax or strict"});
  const std::string_view own = node.document->target_namespace;
  const Setting* namespaces = node.find("namespace");
  std::string_view rest = namespaces == nullptr ? "##any" : namespaces->value;
  auto& wildcard = store.make<Wildcard>(static_cast<Wildcard::Process>(level), rest == "##any" || rest == "##other");
  if (rest == "##other") wildcard.uris = {"", own};
  while (!wildcard.is_negated && !rest.empty()) {
    const std::string_view word = take_word(rest);
    wildcard.uris.push_back(word == "##targetNamespace" ? own : word == "##local" ? "" : word);
  }
  if (wildcard.uris.size() > kMostNamespaces) {
    fail_at(node, "LIMIT_SCHEMA", {"this wildcard lists more than ", kMostNamespaces, " namespaces"});
  }
  return &wildcard;
}

const Wildcard* intersect(const Wildcard* first, const Wildcard* second, Store& store) {
  return combine(first, second, true, store);
}

const Wildcard* unite(const Wildcard* first, const Wildcard* second, Store& store) {
  return combine(first, second, false, store);
}

}  // namespace rowtree::xsd
