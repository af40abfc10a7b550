// Siblings whose order varies are the strongly connected components of "comes directly after". Kosaraju's two searches
// find those components, and in an order that follows every other pair.
#include "from_xml/related/sibling_order.h"

#include <algorithm>
#include <utility>

namespace rowtree::related {
namespace {

/// The nodes as a depth-first search leaves them. Starting from the last keeps unrelated siblings in their first order.
std::vector<Node> by_finish(const std::vector<Node>& nodes, const Survey& survey, std::size_t size) {
  std::vector<Node> finished;
  std::vector<std::uint8_t> is_seen(size);
  std::vector<std::pair<Node, std::size_t>> stack;
  for (auto start = nodes.rbegin(); start != nodes.rend(); ++start) {
    if (std::exchange(is_seen[*start], 1) == 0) stack.emplace_back(*start, survey.followers(*start).size());
    while (!stack.empty()) {
      auto& [node, left] = stack.back();
      if (left == 0) {
        finished.push_back(node);
        stack.pop_back();
      } else if (const Node next = survey.followers(node)[--left]; std::exchange(is_seen[next], 1) == 0) {
        stack.emplace_back(next, survey.followers(next).size());
      }
    }
  }
  return finished;
}

}  // namespace

SiblingOrder order_siblings(const Outline& outline, const Survey& survey) {
  const std::size_t size = node_of(outline.size());
  SiblingOrder order{std::vector<std::vector<Node>>(outline.size()), std::vector<std::uint8_t>(size)};
  std::vector<Node> nodes;
  for (Id id = 1; id < outline.size(); ++id) {
    (outline[id].is_attribute ? order.children[outline[id].parent] : nodes).push_back(node_of(id));
    if (survey[id].most_runs > 0) nodes.push_back(text_node_of(id));
  }
  std::vector<std::vector<Node>> leaders(size);
  for (const Node node : nodes) {
    for (const Node follower : survey.followers(node)) leaders[follower].push_back(node);
  }
  const std::vector<Node> finished = by_finish(nodes, survey, size);
  std::vector<std::uint8_t> is_placed(size);
  for (auto first = finished.rbegin(); first != finished.rend(); ++first) {
    if (std::exchange(is_placed[*first], 1) != 0) continue;
    const Id parent = is_text_node(*first) ? path_of(*first) : outline[path_of(*first)].parent;
    std::vector<Node>& siblings = order.children[parent];
    const std::size_t start = siblings.size();
    siblings.push_back(*first);
    for (std::size_t at = start; at < siblings.size(); ++at) {
      for (const Node leader : leaders[siblings[at]]) {
        if (std::exchange(is_placed[leader], 1) == 0) siblings.push_back(leader);
      }
    }
    const bool varies = parent != Outline::kDocument && (siblings.size() > start + 1 || survey[parent].is_shuffled);
    for (const Node node : std::span(siblings).subspan(start)) order.varies[node] = varies ? 1 : 0;
  }
  return order;
}

}  // namespace rowtree::related
