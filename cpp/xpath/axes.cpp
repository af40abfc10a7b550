// Speed: hot
#include "xpath/axes.h"

#include <algorithm>
#include <ranges>

namespace rowtree::xpath {
namespace {

bool is_exact_name(const NameTest* name) { return name != nullptr && name->uri && name->local; }

class Walk {
 public:
  Walk(const Item& origin, const NodeTest& test, std::size_t most, std::vector<Item>& found)
      : tree_(*origin.tree), origin_(origin.node()), test_(test), left_(most), found_(found) {}

  /// False if the axis has no index for such a name.
  bool by_index(Axis axis) {
    const NameId name = tree_.name_of(*test_.name);
    const bool is_element = test_.kind == Kind::element;
    if (axis == (is_element ? Axis::child : Axis::attribute)) {
      take_all(tree_.named_in(name, origin_));
    } else if (axis == (is_element ? Axis::descendant : Axis::descendant_attribute)) {
      take_all(tree_.named_between(name, origin_ + 1, tree_.end(origin_)));
    } else if (is_element && axis == Axis::following) {
      take_all(tree_.named_between(name, tree_.end(origin_), tree_.size()));
    } else if (is_element && axis == Axis::preceding) {
      for (const NodeId node : std::views::reverse(tree_.named_between(name, 0, origin_))) {
        if (tree_.end(node) <= origin_ && !take(node)) break;
      }
    } else if (is_element && has_siblings() && (axis == Axis::following_sibling || axis == Axis::preceding_sibling)) {
      const std::span<const NodeId> all = tree_.named_in(name, tree_.parent(origin_));
      if (axis == Axis::following_sibling) {
        take_all(std::span(std::ranges::upper_bound(all, origin_), all.end()));
      } else {
        take_all(std::views::reverse(std::span(all.begin(), std::ranges::lower_bound(all, origin_))));
      }
    } else {
      return false;
    }
    return true;
  }

  void by_steps(Axis axis) {
    const NodeId end = tree_.end(origin_);
    switch (axis) {
      case Axis::self:
        visit(origin_);
        break;
      case Axis::child:
        siblings(tree_.first_child(origin_), end);
        break;
      case Axis::attribute:
        all_of_kind(Kind::attribute, tree_.first_child(origin_));
        break;
      case Axis::namespace_binding:
        all_of_kind(Kind::namespace_binding, tree_.first_child(origin_));
        break;
      case Axis::descendant_attribute:
        all_of_kind(Kind::attribute, end);
        break;
      case Axis::descendant:
      case Axis::descendant_or_self:
        if (axis == Axis::descendant || visit(origin_)) content(origin_ + 1, end);
        break;
      case Axis::following:
        content(end, tree_.size());
        break;
      case Axis::following_sibling:
        if (has_siblings()) siblings(end, tree_.end(tree_.parent(origin_)));
        break;
      case Axis::parent:
        if (tree_.parent(origin_) != kNoNode) visit(tree_.parent(origin_));
        break;
      case Axis::ancestor:
      case Axis::ancestor_or_self:
        ancestors(axis == Axis::ancestor ? tree_.parent(origin_) : origin_);
        break;
      case Axis::preceding_sibling:
        if (has_siblings()) earlier_siblings();
        break;
      case Axis::preceding:
        earlier_content();
        break;
    }
  }

  std::size_t visits = 0;

 private:
  /// Both return whether to go on.
  bool take(NodeId node) {
    ++visits;
    found_.push_back(Item::of_node(tree_, node));
    return --left_ > 0;
  }
  bool visit(NodeId node) {
    ++visits;
    return !passes_test(tree_, node, test_) || take(node);
  }

  void take_all(const auto& nodes) {
    for (const NodeId node : nodes) {
      if (!take(node)) return;
    }
  }

  [[nodiscard]] bool has_siblings() const { return tree_.parent(origin_) != kNoNode && !tree_.is_attached(origin_); }

  void siblings(NodeId node, NodeId end) {
    while (node < end && visit(node)) node = tree_.end(node);
  }

  void content(NodeId node, NodeId end) {
    while (node < end && (tree_.is_attached(node) || visit(node))) ++node;
  }

  void all_of_kind(Kind kind, NodeId end) {
    for (NodeId node = origin_ + 1; node < end && (tree_.kind(node) != kind || visit(node)); ++node) ++visits;
  }

  void ancestors(NodeId node) {
    while (node != kNoNode && visit(node)) node = tree_.parent(node);
  }

  void earlier_siblings() {
    const NodeId parent = tree_.parent(origin_);
    for (NodeId node = origin_ - 1; node != parent; --node) {
      // What lies just before a node is the last descendant of its sibling.
      for (; tree_.parent(node) != parent; ++visits) node = tree_.parent(node);
      if (tree_.is_attached(node) || !visit(node)) return;
    }
  }

  void earlier_content() {
    for (NodeId node = origin_; node-- > 0;) {
      if (tree_.end(node) <= origin_ && !tree_.is_attached(node) && !visit(node)) return;
    }
  }

  const Tree& tree_;
  const NodeId origin_;
  const NodeTest& test_;
  std::size_t left_;
  std::vector<Item>& found_;
};

}  // namespace

bool passes_test(const Tree& tree, NodeId node, const NodeTest& test) {
  if (test.kind && tree.kind(node) != *test.kind) return false;
  if (test.name == nullptr) return true;
  const Spelling& own = tree.spelling(node);
  if (is_exact_name(test.name)) return own.name == tree.name_of(*test.name);
  return test.name->uri ? own.uri == test.name->uri : own.local == test.name->local;
}

std::size_t walk_axis(const Item& origin, Axis axis, const NodeTest& test, std::size_t most, std::vector<Item>& found) {
  Walk walk(origin, test, most, found);
  if (!is_exact_name(test.name) || !walk.by_index(axis)) walk.by_steps(axis);
  return walk.visits;
}

}  // namespace rowtree::xpath
