#include "select/seen_paths.h"

#include "base/message.h"
#include "xml/names.h"

namespace rowtree::path {
namespace {

constexpr std::size_t kMostNodes = 256;
constexpr std::size_t kMostChildren = 32;
constexpr std::size_t kMostNameBytes = 200;
constexpr std::size_t kMostListBytes = 800;

}  // namespace

void SeenPaths::enter(PaddedView qualified_name) {
  if (unlisted_depth_ > 0) {
    ++unlisted_depth_;
    return;
  }
  std::uint32_t* link = &nodes_[current_].first_child;
  std::size_t siblings = 0;
  for (; *link != 0; link = &nodes_[*link].next_sibling, ++siblings) {
    if (xml::same_name(nodes_[*link].name.view(), qualified_name)) {
      current_ = *link;
      return;
    }
  }
  if (siblings == kMostChildren || nodes_.size() == kMostNodes || qualified_name.size() > kMostNameBytes) {
    is_complete_ = false;
    unlisted_depth_ = 1;
    return;
  }
  const auto added = static_cast<std::uint32_t>(nodes_.size());
  *link = added;
  nodes_.push_back({.name = Buffer(qualified_name), .parent = current_, .depth = nodes_[current_].depth + 1});
  current_ = added;
}

void SeenPaths::leave() {
  if (unlisted_depth_ > 0) {
    --unlisted_depth_;
  } else {
    current_ = nodes_[current_].parent;
  }
}

std::string SeenPaths::list(bool from_root) const {
  std::string list;
  for (std::uint32_t depth = 1; depth < nodes_.size(); ++depth) {
    for (const Node& node : nodes_) {
      if (node.depth != depth) continue;
      if (list.size() > kMostListBytes) return concat({list, ", …"});
      std::string path;
      for (const Node* step = &node; step != nodes_.data(); step = &nodes_[step->parent]) {
        path = concat({from_root || step->parent != 0 ? "/" : "", step->name.view(), path});
      }
      list += concat({list.empty() ? "" : ", ", path});
    }
  }
  if (list.empty() && is_complete_) return "none";
  return is_complete_ ? list : concat({list, ", …"});
}

}  // namespace rowtree::path
