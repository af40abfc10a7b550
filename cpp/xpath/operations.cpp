// The evaluator's part for atomic values: arithmetic, comparisons and types.
// Speed: warm
#include <algorithm>
#include <limits>

#include "base/hints.h"
#include "xpath/axes.h"
#include "xpath/casts.h"
#include "xpath/evaluator.h"
#include "xsd/values/simple_type.h"

namespace rowtree::xpath {
namespace {

bool fits_count(std::size_t count, const SequenceType& type) {
  return count == 0 ? type.may_be_empty : !type.must_be_empty && (count == 1 || type.may_be_many);
}

bool fits_item(const Item& item, const SequenceType& type) {
  return has_type(item, type.item) && (!item.is_node() || passes_test(*item.tree, item.node(), type.test));
}

/// An untyped value takes the type that is asked for, a number is widened, and a URI serves as a string.
Item promote(const Item& value, AtomicType type, Arena& arena) {
  if (value.type == Type::untyped && type.type == Type::string && type.derived == 0) return Item::of_text(value.text());
  if (value.type == Type::untyped && type.type != Type::any_atomic) {
    return cast(value, type.type == Type::numeric ? AtomicType{Type::float64} : type, arena);
  }
  if (is_floating(type.type) && is_numeric(value.type) && common_type(value.type, type.type) == type.type) {
    return Item::of_double(double_of(value), type.type);
  }
  return value.type == Type::any_uri && type.type == Type::string ? Item::of_text(value.text()) : value;
}

[[noreturn]] ROWTREE_COLD void raise_mismatch(Items found, const SequenceType& type, std::string_view owner) {
  const auto odd = std::ranges::find_if(found, [&](const Item& item) { return !fits_item(item, type); });
  const std::string what = odd != found.end() ? describe(*odd)
                           : found.empty()    ? "nothing"
                                              : counted(found.size(), "item");
  raise("XPTY0004", {owner, " needs ", type.may_be_many ? "" : "one ", name_of(type.item), ", but has ", what});
}

std::uint64_t digits_of(const Item& number) { return number.is_long ? number.text().size() : 1; }

}  // namespace

ROWTREE_APART void Evaluator::add_typed(std::string_view text, const xsd::SimpleType& type, std::vector<Item>& values) {
  std::vector<xsd::Atom> atoms;
  if (type.accepts(text))
    type.split(text, nullptr, atoms);
  else
    atoms.push_back({nullptr, text});
  for (const xsd::Atom& atom : atoms) {
    const Item untyped = Item::of_text(scratch_.keep(atom.text), Type::untyped);
    const std::optional<AtomicType> own = atom.type == nullptr ? std::nullopt : find_type(atom.type->built_in);
    values.push_back(own ? try_cast(untyped, *own, scratch_).value_or(untyped) : untyped);
  }
}

void Evaluator::atomize(std::size_t start) {
  for (std::size_t place = start; place < stack_.size(); ++place) {
    Item& item = stack_[place];
    if (!item.is_node()) continue;
    const Tree& tree = *item.tree;
    if (tree.type(item.node()) == nullptr) [[likely]] {
      const bool is_string =
          tree.kind(item.node()) == Kind::comment || tree.kind(item.node()) == Kind::namespace_binding;
      item = Item::of_text(tree.text(item.node()), is_string ? Type::string : Type::untyped);
      continue;
    }
    // A node of a list type has any number of values, so the rest is made anew.
    const std::vector<Item> rest(stack_.begin() + static_cast<std::ptrdiff_t>(place), stack_.end());
    drop(place);
    for (const Item& next : rest) {
      const xsd::SimpleType* type = next.is_node() ? next.tree->type(next.node()) : nullptr;
      if (type != nullptr)
        add_typed(next.tree->text(next.node()), *type, stack_);
      else
        add(next.is_node() ? Item::of_text(next.tree->text(next.node()), Type::untyped) : next);
    }
    return;
  }
}

std::optional<Item> Evaluator::atom(const Expr& expression, const Focus& focus, bool takes_first) {
  const std::size_t start = stack_.size();
  push(expression, focus);
  atomize(start);
  if (stack_.size() == start) return std::nullopt;
  const Item first = stack_[start];
  if (stack_.size() > start + 1 && !takes_first) [[unlikely]] {
    raise("XPTY0004",
          {"one value is needed, but there are ", stack_.size() - start, ", beginning with ", describe(first)});
  }
  drop(start);
  if (first.has_characters()) work.spend_on_bytes(first.text().size());
  return first;
}

void Evaluator::convert(std::size_t start, const SequenceType& type, bool is_compatible, std::string_view owner) {
  const Type wanted = type.item.type;
  if (is_compatible && !type.may_be_many) [[unlikely]] {
    drop(std::min(stack_.size(), start + 1));
    const bool is_empty = stack_.size() == start;
    if (wanted == Type::string) {
      const std::string_view text = is_empty ? "" : text_of(stack_[start], scratch_);
      drop(start);
      add(Item::of_text(text));
    } else if (wanted == Type::float64 || wanted == Type::numeric) {
      atomize(start);
      const double number = is_empty ? std::numeric_limits<double>::quiet_NaN() : number_of(stack_[start], scratch_);
      drop(start);
      add(Item::of_double(number));
    }
  }
  const bool is_atomic = wanted != Type::item && wanted != Type::node;
  if (is_atomic) atomize(start);
  bool fits = fits_count(stack_.size() - start, type);
  for (std::size_t place = start; wanted != Type::item && place < stack_.size(); ++place) {
    Item& item = stack_[place];
    if (is_atomic && item.type != wanted) item = promote(item, type.item, scratch_);
    fits = fits && fits_item(item, type);
  }
  if (!fits) raise_mismatch(from(start), type, owner.contains(' ') ? owner : concat({owner, "()"}));
}

ROWTREE_APART void Evaluator::push_arithmetic(const Expr& operation, const Focus& focus) {
  const auto operand = [&](std::size_t place) -> std::optional<Item> {
    const std::optional<Item> value = atom(operation[place], focus, operation.is_compatible);
    if (!operation.is_compatible || (value && (is_moment(value->type) || is_duration(value->type)))) return value;
    return Item::of_double(value ? number_of(*value, scratch_) : std::numeric_limits<double>::quiet_NaN());
  };
  std::optional<Item> left = operand(0);
  if (!left) return;
  if (operation.op != Op::arithmetic) {
    if (left->type == Type::untyped) left = cast(*left, {Type::float64}, scratch_);
    if (!is_numeric(left->type)) raise("XPTY0004", {describe(*left), " cannot have a sign"});
    add(operation.op == Op::minus ? negated(*left, scratch_) : *left);
  } else if (const std::optional<Item> right = operand(1)) {
    // Long numbers are multiplied and divided digit by digit.
    work.spend(digits_of(*left) * digits_of(*right) / 4);
    add(calculate(operation.arithmetic, *left, *right, scratch_));
  }
}

ROWTREE_APART void Evaluator::push_range(const Expr& range, const Focus& focus) {
  const std::size_t start = stack_.size();
  for (const Expr* operand : range.operands) {
    const std::size_t own_start = stack_.size();
    push(*operand, focus);
    convert(own_start, {.item = {Type::integer}, .may_be_many = false}, range.is_compatible, "a range");
  }
  const bool has_both = stack_.size() == start + 2;
  const Item first = has_both ? stack_[start] : Item();
  const Item last = has_both ? stack_[start + 1] : Item();
  drop(start);
  if (!has_both || compare_values(Comparison::greater, first, last)) return;
  const Item distance = calculate(Arithmetic::subtract, last, first, scratch_);
  if (distance.is_long) refuse_length();
  check_room(static_cast<std::uint64_t>(distance.whole));
  work.spend(static_cast<std::uint64_t>(distance.whole) * digits_of(first));
  for (std::int64_t offset = 0; offset <= distance.whole; ++offset) {
    add(calculate_numbers(Arithmetic::add, first, Item::of_integer(offset), scratch_));
  }
}

ROWTREE_APART void Evaluator::push_comparison(const Expr& comparison, const Focus& focus) {
  if (comparison.op == Op::value_comparison) {
    const std::optional<Item> left = atom(comparison[0], focus);
    const std::optional<Item> right = left ? atom(comparison[1], focus) : std::nullopt;
    if (left && right) add(Item::of_boolean(compare_values(comparison.comparison, *left, *right)));
    return;
  }
  const std::size_t start = stack_.size();
  for (const Expr* operand : comparison.operands) {
    const std::size_t own_start = stack_.size();
    push(*operand, focus);
    convert(own_start, {.item = {Type::node}, .may_be_many = false}, false, "a comparison of nodes");
  }
  const Items nodes = from(start);
  if (nodes.size() < 2) {
    drop(start);
    return;
  }
  const bool result = comparison.comparison == Comparison::equal  ? nodes[0].is_same_node(nodes[1])
                      : comparison.comparison == Comparison::less ? nodes[0].precedes(nodes[1])
                                                                  : nodes[1].precedes(nodes[0]);
  drop(start);
  add(Item::of_boolean(result));
}

ROWTREE_APART bool Evaluator::compare_sequences(const Expr& comparison, const Focus& focus) {
  const std::size_t start = stack_.size();
  push(comparison[0], focus);
  if (stack_.size() == start && !comparison.is_compatible) return false;
  if (!comparison.is_compatible) atomize(start);
  const std::size_t middle = stack_.size();
  push(comparison[1], focus);
  if (comparison.is_compatible) [[unlikely]] {
    // In XPath 1.0, what is compared with a boolean is one too.
    const auto is_boolean = [](Items side) { return side.size() == 1 && side[0].type == Type::boolean; };
    const Items left = from(start).first(middle - start);
    if (is_boolean(left) || is_boolean(from(middle))) {
      const Item one = Item::of_boolean(truth_of(left));
      const Item other = Item::of_boolean(truth_of(from(middle)));
      drop(start);
      return compare_values(comparison.comparison, one, other);
    }
    atomize(start);
  }
  atomize(middle);
  bool result = false;
  for (std::size_t left = start; left < middle && !result; ++left) {
    const Item& one = stack_[left];
    for (std::size_t right = middle; right < stack_.size() && !result; ++right) {
      work.spend(1 + (one.has_characters() ? one.text().size() / 256 : 0));
      result = compare_generally(comparison.comparison, one, stack_[right], comparison.is_compatible, scratch_);
    }
  }
  drop(start);
  return result;
}

ROWTREE_APART void Evaluator::push_typed(const Expr& operation, const Focus& focus) {
  const SequenceType& type = operation.type;
  if (operation.op == Op::cast) {
    const std::optional<Item> value = atom(operation[0], focus, operation.is_compatible);
    if (!value && !type.may_be_empty) raise("XPTY0004", {"nothing is there to be read as ", name_of(type.item)});
    if (value) add(cast(*value, type.item, scratch_));
    return;
  }
  const std::size_t start = stack_.size();
  push(operation[0], focus);
  if (operation.op == Op::convert) {
    convert(start, type, false, operation.value.text());
    return;
  }
  if (operation.op == Op::castable) atomize(start);
  const Items items = from(start);
  bool fits = false;
  if (operation.op == Op::castable) {
    fits = items.empty() ? type.may_be_empty : items.size() == 1 && try_cast(items[0], type.item, scratch_);
  } else {
    fits = fits_count(items.size(), type) &&
           std::ranges::all_of(items, [&](const Item& item) { return fits_item(item, type); });
  }
  if (operation.op == Op::treat) {
    if (!fits) raise_mismatch(items, type, "treat as");
    return;
  }
  drop(start);
  add(Item::of_boolean(fits));
}

}  // namespace rowtree::xpath
