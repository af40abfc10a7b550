#include "xpath/builder.h"

#include <algorithm>

#include "base/error.h"
#include "xpath/functions/function.h"

namespace rowtree::xpath {
namespace {

bool has_own_focus(const Expr& owner, std::size_t operand) {
  return owner.op == Op::step ||
         (operand > 0 && (owner.op == Op::filter || owner.op == Op::path || owner.op == Op::map));
}

bool is_condition(const Expr& owner, std::size_t operand) {
  return owner.op == Op::all_true || owner.op == Op::any_true || owner.op == Op::step ||
         (owner.op == Op::condition && operand == 0) || (owner.op == Op::filter && operand > 0);
}

bool binds_variable(const Expr& owner) {
  return owner.op == Op::let || owner.op == Op::for_each || owner.op == Op::some || owner.op == Op::every;
}

Shape shape_of(const Expr& expression) {
  switch (expression.op) {
    case Op::root:
    case Op::step:
    case Op::unite:
    case Op::intersect:
    case Op::except:
    case Op::key:
      return Shape::nodes;
    case Op::value_comparison:
    case Op::general_comparison:
    case Op::node_comparison:
    case Op::all_true:
    case Op::any_true:
    case Op::is_true:
    case Op::is_false:
    case Op::exists:
    case Op::some:
    case Op::every:
    case Op::castable:
    case Op::instance_of:
      return Shape::boolean;
    case Op::filter:
    case Op::cached:
      return expression[0].shape;
    case Op::path:
      return expression[1].op == Op::context_item ? Shape::nodes : expression[1].shape;
    case Op::call:
      return expression.function->shape;
    default:
      return Shape::other;
  }
}

Needs own_needs(const Expr& expression) {
  switch (expression.op) {
    case Op::context_item:
      return {.reach = 0};
    case Op::position:
    case Op::last:
      return {.reach = 0, .position = true};
    case Op::step:
      return {.reach = static_cast<std::uint8_t>(expression.axis == Axis::parent || expression.axis == Axis::ancestor)};
    case Op::root:
      return {.reach = Needs::kRoot};
    case Op::current:
      return {.current = true};
    case Op::local:
      return {.lowest_local = expression.slot};
    default:
      return {};
  }
}

void analyse(Expr& expression) {
  expression.shape = shape_of(expression);
  Needs& needs = expression.needs = own_needs(expression);
  expression.height = 1;
  for (std::size_t place = 0; place < expression.operands.size(); ++place) {
    const Needs& part = expression[place].needs;
    expression.height = std::max(expression.height, static_cast<std::uint16_t>(expression[place].height + 1));
    needs.current |= part.current;
    const bool is_bound_here = binds_variable(expression) && place == 1 && part.lowest_local >= expression.slot;
    if (!is_bound_here) needs.lowest_local = std::min(needs.lowest_local, part.lowest_local);
    if (has_own_focus(expression, place)) continue;
    needs.reach = std::min(needs.reach, part.reach);
    needs.position |= part.position;
  }
  const bool is_any_parent = expression.op == Op::step && expression.axis == Axis::parent &&
                             !expression.type.test.kind && expression.operands.empty();
  expression.climb = is_any_parent ? 1 : 0;
  if (expression.op == Op::path && expression[0].climb > 0 && expression[1].climb > 0) {
    const int levels = expression[0].climb + expression[1].climb;
    if (levels < Needs::kRoot) needs.reach = expression.climb = static_cast<std::uint8_t>(levels);
  }
}

bool may_be_positional(const Expr* predicate) { return predicate->needs.position || predicate->shape == Shape::other; }

bool is_shareable(const Expr& expression) {
  const Needs& needs = expression.needs;
  return needs.reach > 0 && !needs.current && needs.lowest_local == Needs::kNoLocal;
}

bool is_worth_caching(const Expr& expression) {
  return is_shareable(expression) && !expression.operands.empty() && expression.climb == 0 &&
         expression.op != Op::cached;
}

}  // namespace

Expr* Builder::make(const Expr& parts, std::span<Expr* const> operands) {
  Expr& expression = program_.arena.make<Expr>(1)[0] = parts;
  expression.is_compatible = is_compatible_;
  expression.operands = program_.arena.copy<Expr*>(operands);
  analyse(expression);
  if (expression.height > kMostDepth / 2) {
    fail("LIMIT_RULES", {}, {"an expression is more than ", kMostDepth / 2, " operations deep"});
  }
  return &expression;
}

Expr* Builder::step(Axis axis, NodeTest test, std::span<Expr* const> predicates) {
  return make({.op = Op::step, .axis = axis, .type = {.test = test}}, predicates);
}

Expr* Builder::call(std::string_view name, std::initializer_list<Expr*> arguments) {
  return make({.op = Op::call, .function = find_function(program_, name)}, arguments);
}

Expr* Builder::deepened(const Expr& expression) {
  if (expression.op == Op::unite) {
    std::vector<Expr*> parts;
    for (const Expr* part : expression.operands) parts.push_back(deepened(*part));
    return std::ranges::count(parts, nullptr) > 0 ? nullptr : make(expression, parts);
  }
  if (expression.op != Op::step || (expression.axis != Axis::child && expression.axis != Axis::attribute) ||
      std::ranges::any_of(expression.operands, may_be_positional)) {
    return nullptr;
  }
  Expr deeper = expression;
  deeper.axis = expression.axis == Axis::child ? Axis::descendant : Axis::descendant_attribute;
  return make(deeper, expression.operands);
}

Expr* Builder::path_below(Expr* left, Expr* right) {
  if (Expr* deeper = deepened(*right)) return path(left, deeper);
  return path(path(left, step(Axis::descendant_or_self, {})), right);
}

Expr* Builder::cached(Expr* expression) { return make({.op = Op::cached, .slot = program_.memos++}, {expression}); }

void Builder::cache_parts(Expr& expression) {
  for (std::size_t place = 0; place < expression.operands.size(); ++place) {
    Expr*& part = expression.operands[place];
    cache_parts(*part);
    const bool is_repeated = has_own_focus(expression, place) || (binds_variable(expression) && place == 1);
    const bool is_covered = is_shareable(expression) && expression.needs.reach >= part->needs.reach && !is_repeated;
    if (!is_worth_caching(*part) || is_covered || part->is_in_pattern) continue;
    // Where it only matters that there are nodes, they are not kept and copied.
    if (part->shape == Shape::nodes && is_condition(expression, place)) part = make({.op = Op::is_true}, {part});
    part = cached(part);
  }
}

const Expr* Builder::finish(Expr* expression) {
  cache_parts(*expression);
  return is_worth_caching(*expression) ? cached(expression) : expression;
}

/// A relative pattern matches at any depth.
Expr* Builder::anchored(Expr* pattern) {
  if (pattern->needs.reach >= Needs::kRoot && pattern->op != Op::path) return pattern;
  if (pattern->op == Op::path) {
    if ((*pattern)[0].needs.current) {
      fail("RULES_UNSUPPORTED", {}, {"current() is supported only in the last step of a context"});
    }
    pattern->operands[1]->is_in_pattern = true;
    return path(anchored(pattern->operands[0]), pattern->operands[1]);
  }
  pattern->is_in_pattern = true;
  return path_below(make({.op = Op::root}), pattern);
}

std::vector<const Expr*> Builder::finish_pattern(Expr* pattern) {
  std::vector<const Expr*> alternatives;
  if (pattern->op == Op::unite) {
    for (Expr* part : pattern->operands) {
      for (const Expr* alternative : finish_pattern(part)) alternatives.push_back(alternative);
    }
    return alternatives;
  }
  const bool may_be_nodes = pattern->op == Op::context_item || pattern->op == Op::global || pattern->op == Op::filter ||
                            pattern->shape == Shape::nodes;
  if (!may_be_nodes) fail("RULES_INVALID", {}, {"a context must be a path that selects nodes"});
  Expr* selection = anchored(pattern);
  cache_parts(*selection);
  return {selection};
}

}  // namespace rowtree::xpath
