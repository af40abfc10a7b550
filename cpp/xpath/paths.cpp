// The evaluator's part for steps, predicates, sets of nodes and keys.
// Speed: warm
#include <algorithm>
#include <limits>

#include "base/hints.h"
#include "xpath/axes.h"
#include "xpath/casts.h"
#include "xpath/evaluator.h"

namespace rowtree::xpath {
namespace {

constexpr std::size_t kAll = std::numeric_limits<std::size_t>::max();

constexpr auto kPrecedes = [](const Item& left, const Item& right) { return left.precedes(right); };

/// How many nodes of the axis can matter. `following-sibling::a[1]` needs only one.
std::size_t needed_by(const Expr& predicate) {
  const Item& value = predicate.value;
  const bool is_position = predicate.op == Op::literal && value.type == Type::integer && !value.is_long;
  return is_position ? static_cast<std::size_t>(std::clamp<std::int64_t>(value.whole, 1, kNoNode)) : kAll;
}

}  // namespace

const Item& Evaluator::context_node(const Focus& focus) {
  if (focus.size == 0) [[unlikely]]
    raise("XPDY0002", {"there is no context item here for a path to start from"});
  if (!focus.item.is_node()) [[unlikely]]
    raise("XPTY0019", {"a path cannot go on from ", describe(focus.item)});
  return focus.item;
}

void Evaluator::push_step(const Expr& step, const Focus& focus, std::size_t most) {
  const std::size_t start = stack_.size();
  if (!step.operands.empty()) most = needed_by(step[0]);
  work.spend(walk_axis(context_node(focus), step.axis, step.type.test, most, stack_));
  if (stack_.size() == start) return;
  check_room(0);
  for (const Expr* predicate : step.operands) filter(start, *predicate, step.is_in_pattern);
  if (is_reverse(step.axis)) std::ranges::reverse(std::span(stack_).subspan(start));
}

void Evaluator::filter(std::size_t start, const Expr& predicate, bool is_in_pattern) {
  const auto size = static_cast<std::uint32_t>(stack_.size() - start);
  std::size_t kept = start;
  for (std::uint32_t place = 0; place < size; ++place) {
    const Focus focus{stack_[start + place], place + 1, size};
    if (is_in_pattern ? passes_in_pattern(predicate, focus) : passes(predicate, focus)) stack_[kept++] = focus.item;
  }
  drop(kept);
}

bool Evaluator::passes(const Expr& predicate, const Focus& focus) {
  if (predicate.shape != Shape::other) return test(predicate, focus);
  const std::size_t start = stack_.size();
  push(predicate, focus);
  const Items value = from(start);
  const bool result = value.size() == 1 && is_numeric(value[0].type)
                          ? is_same_value(value[0], Item::of_integer(focus.position))
                          : truth_of(value);
  drop(start);
  return result;
}

/// A node whose predicate fails stays in, so that `match` can tell whether anything came of it.
ROWTREE_APART bool Evaluator::passes_in_pattern(const Expr& predicate, const Focus& focus) {
  const std::size_t start = stack_.size();
  current_ = focus.item;
  try {
    return passes(predicate, focus);
  } catch (Failure& failure) {
    if (!focus.item.is_node() || frame_ != 0) throw;
    constexpr std::uint64_t kStepsToThrow = 200;
    work.spend(kStepsToThrow);
    drop(start);
    spoiled_.emplace(focus.item.node(), std::move(failure));
    return true;
  }
}

const std::vector<Evaluator::Match>& Evaluator::match(const Expr& selection) {
  spoiled_.clear();
  matches_.clear();
  for (const Item& item : evaluate(selection)) {
    if (!item.is_node() || item.tree != document_)
      raise("XTTE0520", {"the context selects ", describe(item), ", which is not in the document"});
    Match& found = matches_.emplace_back(Match{item.node()});
    for (NodeId node = item.node(); !spoiled_.empty() && node != kNoNode; node = document_->parent(node)) {
      if (const auto spoiled = spoiled_.find(node); spoiled != spoiled_.end()) found.failure = &spoiled->second;
    }
  }
  return matches_;
}

void Evaluator::sort_nodes(std::size_t start) {
  const std::span<Item> nodes = std::span(stack_).subspan(start);
  if (std::ranges::adjacent_find(nodes, std::not_fn(kPrecedes)) == nodes.end()) return;
  work.spend(nodes.size());
  std::ranges::sort(nodes, kPrecedes);
  drop(stack_.size() - std::ranges::unique(nodes, &Item::is_same_node).size());
}

ROWTREE_APART void Evaluator::push_path(const Expr& path, const Focus& focus) {
  const std::size_t start = stack_.size();
  push(path[0], focus);
  const std::size_t end = stack_.size();
  if (end == start) return;
  const auto size = static_cast<std::uint32_t>(end - start);
  const Item outer_current = current_;
  for (std::uint32_t place = 0; place < size; ++place) {
    const Focus inner{stack_[start + place], place + 1, size};
    if (path.op == Op::map) current_ = inner.item;
    if (path.op == Op::path) context_node(inner);
    push(path[1], inner);
    check_room(0);
  }
  current_ = outer_current;
  drop_between(start, end);
  if (path.op == Op::map || stack_.size() - start < 2) return;
  const auto nodes = static_cast<std::size_t>(std::ranges::count_if(from(start), &Item::is_node));
  if (nodes == 0) return;
  if (nodes < stack_.size() - start) raise("XPTY0018", {"a path gives both nodes and values"});
  sort_nodes(start);
}

ROWTREE_APART void Evaluator::push_set(const Expr& operation, const Focus& focus) {
  const std::size_t start = stack_.size();
  std::size_t last_start = start;
  for (const Expr* operand : operation.operands) {
    last_start = stack_.size();
    push(*operand, focus);
    for (const Item& item : from(last_start)) {
      if (!item.is_node()) raise("XPTY0004", {"union, intersect and except take nodes, not ", describe(item)});
    }
  }
  if (operation.op != Op::unite) {
    sort_nodes(last_start);
    std::size_t kept = start;
    for (std::size_t place = start; place < last_start; ++place) {
      const bool is_in_both = std::ranges::binary_search(from(last_start), stack_[place], kPrecedes);
      if (is_in_both == (operation.op == Op::intersect)) stack_[kept++] = stack_[place];
    }
    drop(kept);
  }
  sort_nodes(start);
}

ROWTREE_COLD const Evaluator::KeyIndex& Evaluator::index_of(const Definition& key, const Tree& tree) {
  if (const auto known = keys_.find({&key, &tree}); known != keys_.end()) return known->second;
  KeyIndex index;
  // One slot more keeps this frame apart from a rule's, in which alone a predicate may fail.
  const Frame outer(*this, 1);
  const Frame frame(*this, key.slots);
  const std::size_t start = stack_.size();
  for (const auto& [selection, use] : key.key_parts) {
    push(*selection, Focus::on(Item::of_node(tree, 0)));
    const std::size_t end = stack_.size();
    for (std::size_t place = start; place < end; ++place) {
      const Focus focus = Focus::on(stack_[place]);
      current_ = context_node(focus);
      if (current_.tree == &tree) push(*use, focus);
      for (const Item& value : from(end)) index[std::string(text_of(value, scratch_))].push_back(focus.item.node());
      drop(end);
    }
    drop(start);
  }
  return keys_[{&key, &tree}] = std::move(index);
}

ROWTREE_APART void Evaluator::push_key(const Expr& call, const Focus& focus) {
  const std::size_t start = stack_.size();
  push(call[1], focus);
  convert(start, {.item = {Type::node}, .may_be_empty = false, .may_be_many = false}, false, "key");
  const Item top = stack_[start];
  drop(start);
  const KeyIndex& index = index_of(*call.definition, *top.tree);
  push(call[0], focus);
  const std::size_t end = stack_.size();
  for (std::size_t place = start; place < end; ++place) {
    const auto found = index.find(text_of(stack_[place], scratch_));
    if (found == index.end()) continue;
    work.spend(found->second.size());
    check_room(found->second.size());
    for (const NodeId node : found->second) {
      if (node >= top.node() && node < top.tree->end(top.node())) add(Item::of_node(*top.tree, node));
    }
  }
  drop_between(start, end);
  sort_nodes(start);
}

}  // namespace rowtree::xpath
