// Speed: warm
#include "xpath/operators.h"

#include <compare>
#include <optional>
#include <utility>

#include "xpath/casts.h"
#include "xpath/times.h"

namespace rowtree::xpath {
namespace {

using Order = std::partial_ordering;

Order equal_or_not(bool is_equal) { return is_equal ? Order::equivalent : Order::unordered; }

bool needs_order(Comparison comparison) { return comparison != Comparison::equal && comparison != Comparison::unequal; }

/// Nothing if the types cannot be compared in that way.
std::optional<Order> order_of(const Item& left, const Item& right, bool is_for_order) {
  if (is_text(left.type) && is_text(right.type)) {
    // UTF-8 sorts as its code points do.
    return is_for_order ? left.text() <=> right.text() : equal_or_not(left.text() == right.text());
  }
  if (is_numeric(left.type) && is_numeric(right.type)) {
    const Type type = common_type(left.type, right.type);
    if (is_floating(type)) return promoted(left, type) <=> promoted(right, type);
    if (!left.is_long && !right.is_long && left.small == right.small) return left.whole <=> right.whole;
    return compare(decimal_of(left), decimal_of(right)) <=> 0;
  }
  if (is_duration(left.type) && is_duration(right.type)) {
    if (is_for_order && (left.type != right.type || left.type == Type::duration)) return std::nullopt;
    return std::pair(left.months(), left.whole) <=> std::pair(right.months(), right.whole);
  }
  if (left.type != right.type) return std::nullopt;
  if (left.type == Type::boolean) return left.whole <=> right.whole;
  if (is_for_order && left.type != Type::date_time && left.type != Type::date && left.type != Type::time) return {};
  if (is_moment(left.type)) return instant_of(left) <=> instant_of(right);
  if (left.type != Type::qname) return equal_or_not(left.text() == right.text());
  const QNameParts one = parts_of_qname(left);
  const QNameParts other = parts_of_qname(right);
  return equal_or_not(one.local == other.local && one.uri == other.uri);
}

Item typed_like(const Item& untyped, const Item& other, Arena& arena) {
  return cast(untyped, {is_numeric(other.type) ? Type::float64 : other.type}, arena);
}

}  // namespace

bool compare_values(Comparison comparison, const Item& left, const Item& right) {
  const std::optional<Order> order = order_of(left, right, needs_order(comparison));
  if (!order) raise("XPTY0004", {describe(left), " cannot be compared with ", describe(right)});
  switch (comparison) {
    case Comparison::equal:
      return *order == 0;
    case Comparison::unequal:
      return *order != 0;
    case Comparison::less:
      return *order < 0;
    case Comparison::less_or_equal:
      return *order <= 0;
    case Comparison::greater:
      return *order > 0;
    case Comparison::greater_or_equal:
      break;
  }
  return *order >= 0;
}

bool compare_generally(Comparison comparison, const Item& left, const Item& right, bool is_compatible, Arena& arena) {
  if (is_compatible && (needs_order(comparison) || is_numeric(left.type) || is_numeric(right.type))) {
    return compare_values(comparison, Item::of_double(number_of(left, arena)),
                          Item::of_double(number_of(right, arena)));
  }
  if (left.type == Type::untyped && !is_text(right.type)) {
    return compare_values(comparison, typed_like(left, right, arena), right);
  }
  if (right.type == Type::untyped && !is_text(left.type)) {
    return compare_values(comparison, left, typed_like(right, left, arena));
  }
  return compare_values(comparison, left, right);
}

bool is_same_value(const Item& left, const Item& right) { return order_of(left, right, false) == Order::equivalent; }

Item calculate(Arithmetic operation, Item left, Item right, Arena& arena) {
  if (left.type == Type::untyped) left = cast(left, {Type::float64}, arena);
  if (right.type == Type::untyped) right = cast(right, {Type::float64}, arena);
  if (is_numeric(left.type) && is_numeric(right.type)) return calculate_numbers(operation, left, right, arena);
  if (const std::optional<Item> result = calculate_times(operation, left, right, arena)) return *result;
  raise("XPTY0004", {"there is no such arithmetic on ", describe(left), " and ", describe(right)});
}

bool truth_of(Items items) {
  if (items.empty()) return false;
  const Item& first = items.front();
  if (first.is_node()) return true;
  if (items.size() > 1) raise("FORG0006", {"a sequence of ", items.size(), " values is neither true nor false"});
  if (is_text(first.type)) return !first.text().empty();
  if (is_floating(first.type)) return first.real != 0 && !is_nan(first);
  if (is_exact(first.type) || first.type == Type::boolean) return first.is_long || first.whole != 0;
  raise("FORG0006", {describe(first), " is neither true nor false"});
}

}  // namespace rowtree::xpath
