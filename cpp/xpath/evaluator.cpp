// Speed: warm
#include "xpath/evaluator.h"

#include <algorithm>
#include <limits>

#include "base/hints.h"
#include "xpath/builder.h"
#include "xpath/functions/function.h"

namespace rowtree::xpath {
namespace {

[[noreturn]] ROWTREE_COLD void refuse_depth() {
  fail("LIMIT_RULES", {}, {"expressions and the functions that they call nest more than ", kMostDepth, " levels deep"});
}

Focus present(const Focus& focus) {
  if (focus.size == 0) raise("XPDY0002", {"there is no context item here"});
  return focus;
}

/// The node on which alone an expression of that reach depends. Nothing if the focus has no such node.
std::optional<Item> anchor_of(const Focus& focus, std::uint8_t reach) {
  if (reach == Needs::kNothing) return Item{.type = Type::node, .tree = nullptr};
  if (focus.size == 0 || !focus.item.is_node()) return std::nullopt;
  const Tree& tree = *focus.item.tree;
  NodeId node = reach == Needs::kRoot ? 0 : focus.item.node();
  for (int level = 0; reach != Needs::kRoot && level < reach && node != kNoNode; ++level) node = tree.parent(node);
  return node == kNoNode ? std::nullopt : std::optional(Item::of_node(tree, node));
}

}  // namespace

Evaluator::Level::Level(Evaluator& owner) : depth_(owner.depth_) {
  owner.work.spend(1);
  if (depth_ >= kMostDepth) [[unlikely]]
    refuse_depth();
  ++depth_;
}

Evaluator::Evaluator(Program& own_program, Host& own_host, Budget& budget)
    : program(own_program), host(own_host), lease_(budget) {}

void Evaluator::begin(const Tree& document) {
  document_ = &document;
  most_items_ = kMostItems + (kItemsForEachNode * document.size());
  ++generation_;
  memos_.resize(program.memos);
  keys_.clear();
  lasting_.clear();
}

void Evaluator::enter(std::uint32_t slots, const Focus& focus) {
  scratch_.clear();
  locals_.resize(slots);
  focus_ = focus;
  current_ = focus.item;
}

void Evaluator::bind(std::uint32_t slot, const Expr& value) { locals_[slot] = {.pending = &value, .focus = &focus_}; }
void Evaluator::bind(std::uint32_t slot, Items value) { set(slot, value); }

Items Evaluator::evaluate(const Expr& expression) {
  stack_.clear();
  argument_starts_.clear();
  push(expression, focus_);
  return stack_;
}

bool Evaluator::is_true(const Expr& expression) {
  stack_.clear();
  argument_starts_.clear();
  return test(expression, focus_);
}

ROWTREE_COLD void Evaluator::refuse_length() const {
  fail("LIMIT_RULES", {}, {"a rule makes a sequence of more than ", most_items_, " items"});
}

void Evaluator::add(Items items) {
  check_room(items.size());
  work.spend(items.size() / 8);
  stack_.insert(stack_.end(), items.begin(), items.end());
}

void Evaluator::push(const Expr& expression, const Focus& focus) {
  const Level level(*this);
  switch (expression.op) {
    case Op::literal:
      add(expression.value);
      break;
    case Op::sequence:
      for (const Expr* part : expression.operands) push(*part, focus);
      break;
    case Op::context_item:
      add(present(focus).item);
      break;
    case Op::position:
      add(Item::of_integer(present(focus).position));
      break;
    case Op::last:
      add(Item::of_integer(present(focus).size));
      break;
    case Op::root:
      if (context_node(focus).tree->kind(0) != Kind::document)
        raise("XPDY0050", {"there is no document node for / here"});
      add(Item::of_node(*focus.item.tree, 0));
      break;
    case Op::current:
      add(current_);
      break;
    case Op::local:
      push_local(expression.slot);
      break;
    case Op::global:
      push_global(*expression.definition);
      break;
    case Op::cached:
      push_cached(expression, focus);
      break;
    case Op::step:
      push_step(expression, focus, std::numeric_limits<std::size_t>::max());
      break;
    case Op::filter: {
      const std::size_t start = stack_.size();
      push(expression[0], focus);
      for (const Expr* predicate : expression.operands.subspan(1)) filter(start, *predicate, expression.is_in_pattern);
      break;
    }
    case Op::path:
    case Op::map:
      push_path(expression, focus);
      break;
    case Op::unite:
    case Op::intersect:
    case Op::except:
      push_set(expression, focus);
      break;
    case Op::range:
      push_range(expression, focus);
      break;
    case Op::arithmetic:
    case Op::minus:
    case Op::plus:
      push_arithmetic(expression, focus);
      break;
    case Op::value_comparison:
    case Op::node_comparison:
      push_comparison(expression, focus);
      break;
    case Op::general_comparison:
    case Op::all_true:
    case Op::any_true:
    case Op::is_true:
    case Op::is_false:
    case Op::exists:
    case Op::some:
    case Op::every:
      add(Item::of_boolean(test(expression, focus)));
      break;
    case Op::condition:
      push(expression[test(expression[0], focus) ? 1 : 2], focus);
      break;
    case Op::let:
      locals_[frame_ + expression.slot] = {.pending = &expression[0], .focus = &focus};
      push(expression[1], focus);
      break;
    case Op::for_each:
      push_loop(expression, focus);
      break;
    case Op::cast:
    case Op::castable:
    case Op::instance_of:
    case Op::treat:
    case Op::convert:
      push_typed(expression, focus);
      break;
    case Op::call:
      push_call(expression, focus);
      break;
    case Op::user_call:
      push_user_call(expression, focus);
      break;
    case Op::key:
      push_key(expression, focus);
      break;
  }
}

bool Evaluator::test(const Expr& expression, const Focus& focus) {
  const Level level(*this);
  switch (expression.op) {
    case Op::all_true:
    case Op::any_true: {
      const bool decisive = expression.op == Op::any_true;
      for (const Expr* part : expression.operands) {
        if (test(*part, focus) == decisive) return decisive;
      }
      return !decisive;
    }
    case Op::is_true:
      return test(expression[0], focus);
    case Op::is_false:
      return !test(expression[0], focus);
    case Op::exists:
      return exists(expression[0], focus);
    case Op::general_comparison:
      return compare_sequences(expression, focus);
    case Op::some:
    case Op::every:
      return quantify(expression, focus);
    default:
      break;
  }
  if (expression.shape == Shape::nodes) return exists(expression, focus);
  const std::size_t start = stack_.size();
  push(expression, focus);
  const bool result = truth_of(from(start));
  drop(start);
  return result;
}

/// A path is followed only as far as its first result.
bool Evaluator::exists(const Expr& expression, const Focus& focus) {
  const Level level(*this);
  const std::size_t start = stack_.size();
  bool is_found = false;
  if (expression.op == Op::path) {
    push(expression[0], focus);
    const auto size = static_cast<std::uint32_t>(stack_.size() - start);
    for (std::uint32_t place = 0; place < size && !is_found; ++place) {
      const Focus inner{stack_[start + place], place + 1, size};
      context_node(inner);
      is_found = exists(expression[1], inner);
    }
  } else {
    expression.op == Op::step ? push_step(expression, focus, 1) : push(expression, focus);
    is_found = stack_.size() > start;
  }
  drop(start);
  return is_found;
}

void Evaluator::set(std::uint32_t slot, Items value) {
  const bool is_single = value.size() == 1;
  locals_[frame_ + slot] = {.items = is_single ? Items() : scratch_.copy(value),
                            .single = is_single ? value[0] : Item(),
                            .is_single = is_single};
}

void Evaluator::push_local(std::uint32_t slot) {
  const Variable& variable = locals_[frame_ + slot];
  if (variable.pending == nullptr) {
    variable.is_single ? add(variable.single) : add(variable.items);
    return;
  }
  const std::size_t start = stack_.size();
  push(*variable.pending, *variable.focus);
  set(slot, from(start));
}

void Evaluator::remember(Memo& memo, std::size_t start) {
  const Items value = from(start);
  if (memo.generation != generation_ || memo.room.size() < value.size()) memo.room = lasting_.make<Item>(value.size());
  memo.generation = generation_;
  memo.size = value.size();
  std::ranges::transform(value, memo.room.begin(), [this](Item item) {
    if (item.has_characters() && scratch_.owns(item.characters)) item.characters = lasting_.keep(item.text()).data();
    return item;
  });
}

ROWTREE_APART void Evaluator::push_global(const Definition& variable) {
  Memo& memo = memos_[variable.memo];
  if (memo.generation == generation_) {
    add(memo.room.first(memo.size));
    return;
  }
  if (memo.is_being_filled) raise("XTDE0640", {"the variable $", variable.name, " is defined in terms of itself"});
  const std::size_t start = stack_.size();
  const Frame frame(*this, variable.slots);
  current_ = Item::of_node(*document_, 0);
  memo.is_being_filled = true;
  try {
    push(*variable.body, Focus::on(current_));
  } catch (...) {
    memo.is_being_filled = false;
    throw;
  }
  memo.is_being_filled = false;
  remember(memo, start);
}

ROWTREE_APART void Evaluator::push_cached(const Expr& holder, const Focus& focus) {
  const std::optional<Item> anchor = anchor_of(focus, holder.needs.reach);
  Memo& memo = memos_[holder.slot];
  if (anchor && memo.generation == generation_ && memo.anchor.is_same_node(*anchor)) {
    add(memo.room.first(memo.size));
    return;
  }
  const std::size_t start = stack_.size();
  push(holder[0], focus);
  if (!anchor) return;
  remember(memo, start);
  memo.anchor = *anchor;
}

ROWTREE_APART void Evaluator::push_loop(const Expr& loop, const Focus& focus) {
  const std::size_t start = stack_.size();
  push(loop[0], focus);
  const std::size_t end = stack_.size();
  for (std::size_t place = start; place < end; ++place) {
    set(loop.slot, from(place).first(1));
    push(loop[1], focus);
    check_room(0);
  }
  drop_between(start, end);
}

ROWTREE_APART bool Evaluator::quantify(const Expr& quantifier, const Focus& focus) {
  const std::size_t start = stack_.size();
  push(quantifier[0], focus);
  const bool decisive = quantifier.op == Op::some;
  bool result = !decisive;
  for (std::size_t place = start; place < stack_.size() && result != decisive; ++place) {
    set(quantifier.slot, from(place).first(1));
    result = test(quantifier[1], focus);
  }
  drop(start);
  return result;
}

ROWTREE_APART void Evaluator::push_call(const Expr& call, const Focus& focus) {
  const Function& function = *call.function;
  const std::size_t start = stack_.size();
  const std::size_t first = argument_starts_.size();
  for (std::size_t place = 0; place < call.operands.size(); ++place) {
    const std::size_t argument = stack_.size();
    push(call[place], focus);
    // An argument that failed inside a context's predicate may have left its own behind.
    argument_starts_.resize(first + place);
    argument_starts_.push_back(argument);
    convert(argument, function.types[std::min(place, function.types.size() - 1)], call.is_compatible, function.name);
  }
  argument_starts_.push_back(stack_.size());
  for (const Item& item : from(start)) {
    if (item.has_characters()) work.spend_on_bytes(item.text().size());
  }
  results_.clear();
  Call arguments(*this, call, stack_, std::span(argument_starts_).subspan(first), results_);
  function.run(arguments);
  argument_starts_.resize(first);
  drop(start);
  results_.size() == 1 ? add(results_[0]) : add(results_);
}

ROWTREE_APART void Evaluator::push_user_call(const Expr& call, const Focus& focus) {
  const Definition& function = *call.definition;
  const std::size_t start = stack_.size();
  std::vector<std::size_t> ends;
  for (const Expr* argument : call.operands) {
    const std::size_t own_start = stack_.size();
    push(*argument, focus);
    convert(own_start, function.parameters[ends.size()], call.is_compatible, function.name);
    ends.push_back(stack_.size());
  }
  const Frame frame(*this, function.slots);
  work.spend(function.slots);
  for (std::uint32_t slot = 0; slot < ends.size(); ++slot) {
    const std::size_t own_start = slot == 0 ? start : ends[slot - 1];
    set(slot, from(own_start).first(ends[slot] - own_start));
  }
  drop(start);
  push(*function.body, {});
}

}  // namespace rowtree::xpath
