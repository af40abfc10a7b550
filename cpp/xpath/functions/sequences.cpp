// Functions on sequences (Functions and Operators 15.1 to 15.3), and `error` and `trace`.
#include <algorithm>
#include <array>
#include <bit>
#include <limits>
#include <map>
#include <ranges>

#include "xpath/casts.h"
#include "xpath/functions/function.h"
#include "xpath/times.h"

namespace rowtree::xpath {
namespace {

bool is_alike(const Item& left, const Item& right) {
  return is_same_value(left, right) || (is_nan(left) && is_nan(right));
}

/// The same for all values that are equal, and for few others.
std::string bucket_of(const Item& value, bool has_floats) {
  if (is_numeric(value.type)) {
    const double number = promoted(value, has_floats ? Type::float32 : Type::float64);
    return concat({is_nan(value) || number == 0 ? 0 : std::bit_cast<std::int64_t>(number)});
  }
  if (value.type == Type::qname) return std::string(parts_of_qname(value).local);
  if (value.has_characters()) return std::string(value.text());
  return concat({is_moment(value.type) ? instant_of(value) : value.whole + value.months()});
}

void distinct_values(Call& call) {
  call.check_collation(1);
  const bool has_floats = std::ranges::count(call[0], Type::float32, &Item::type) > 0;
  std::map<std::string, std::vector<Item>> seen;
  for (const Item& value : call[0]) {
    std::vector<Item>& similar = seen[bucket_of(value, has_floats)];
    call.evaluator.work.spend(similar.size() + 4);
    if (std::ranges::any_of(similar, [&](const Item& other) { return is_alike(value, other); })) continue;
    similar.push_back(value);
    call.give(value);
  }
}

void index_of(Call& call) {
  call.check_collation(2);
  for (std::size_t place = 0; place < call[0].size(); ++place) {
    if (is_same_value(call[0][place], call[1][0])) call.give_integer(place + 1);
  }
}

void insert_before(Call& call) {
  const auto place =
      static_cast<std::size_t>(std::clamp(double_of(call[1][0]) - 1, 0.0, static_cast<double>(call[0].size())));
  call.give(call[0].first(place));
  call.give(call[2]);
  call.give(call[0].subspan(place));
}

void remove_item(Call& call) {
  const double unwanted = double_of(call[1][0]);
  double position = 0;
  for (const Item& item : call[0]) {
    if (++position != unwanted) call.give(item);
  }
}

void subsequence(Call& call) {
  const auto whole = [&](std::size_t place) { return rounded(call[place][0], Round::half_up, 0, call.arena()).real; };
  const double first = whole(1);
  const double end = call.size() > 2 ? first + whole(2) : std::numeric_limits<double>::infinity();
  double position = 0;
  for (const Item& item : call[0]) {
    ++position;
    if (position >= first && position < end) call.give(item);
  }
}

void require_count(Call& call, const char* code, bool may_be_empty, bool may_be_many) {
  const std::size_t count = call[0].size();
  if (count == 0 ? !may_be_empty : count > 1 && !may_be_many) {
    raise(code, {call.expression.function->name, "() was given ", counted(count, "item")});
  }
  call.give(call[0]);
}

/// The same name, and the same text or attributes. Children are left to the caller.
bool has_same_tag(const Tree& one, NodeId left, const Tree& other, NodeId right, Work& work) {
  const Spelling& name = one.spelling(left);
  if (one.kind(left) != other.kind(right) || name.local != other.spelling(right).local ||
      name.uri != other.spelling(right).uri) {
    return false;
  }
  if (one.kind(left) != Kind::element && one.kind(left) != Kind::document) return one.text(left) == other.text(right);
  const auto has_all = [&](const Tree& tree, NodeId owner, const Tree& peer, NodeId counterpart) {
    for (NodeId node = owner + 1, end = tree.first_child(owner); node < end; ++node) {
      work.spend(end - owner);
      if (tree.kind(node) != Kind::attribute) continue;
      if (peer.attribute(counterpart, tree.spelling(node).local, tree.spelling(node).uri) != tree.text(node))
        return false;
    }
    return true;
  };
  return has_all(one, left, other, right) && has_all(other, right, one, left);
}

/// Without recursion, since a document may be deep.
bool are_deeply_equal(const Item& left, const Item& right, Work& work) {
  if (!left.is_node() || !right.is_node()) return !left.is_node() && !right.is_node() && is_alike(left, right);
  const auto children_of = [](const Tree& tree, NodeId node) {
    std::vector<NodeId> children;
    for (NodeId child = tree.first_child(node); child < tree.end(node); child = tree.end(child)) {
      if (tree.kind(child) != Kind::comment) children.push_back(child);
    }
    return children;
  };
  std::vector<std::pair<NodeId, NodeId>> pending{{left.node(), right.node()}};
  while (!pending.empty()) {
    const auto [one, other] = pending.back();
    pending.pop_back();
    const std::vector<NodeId> ones = children_of(*left.tree, one);
    const std::vector<NodeId> others = children_of(*right.tree, other);
    work.spend(ones.size() + others.size() + 1);
    if (ones.size() != others.size() || !has_same_tag(*left.tree, one, *right.tree, other, work)) return false;
    for (std::size_t place = 0; place < ones.size(); ++place) pending.emplace_back(ones[place], others[place]);
  }
  return true;
}

void deep_equal(Call& call) {
  call.check_collation(2);
  call.give_boolean(std::ranges::equal(call[0], call[1], [&](const Item& left, const Item& right) {
    return are_deeply_equal(left, right, call.evaluator.work);
  }));
}

void give_first_argument(Call& call) { call.give(call[0]); }

constexpr auto kFunctions = std::to_array<Function>({
    {"count", "item*", Shape::other, [](Call& call) { call.give_integer(call[0].size()); }},
    {"data", "anyAtomicType*", Shape::other, give_first_argument},
    {"distinct-values", "anyAtomicType* | string", Shape::other, distinct_values},
    {"index-of", "anyAtomicType* anyAtomicType | string", Shape::other, index_of},
    {"insert-before", "item* integer item*", Shape::other, insert_before},
    {"remove", "item* integer", Shape::other, remove_item},
    {"reverse", "item*", Shape::other,
     [](Call& call) {
       for (const Item& item : std::views::reverse(call[0])) call.give(item);
     }},
    {"subsequence", "item* double | double", Shape::other, subsequence},
    {"unordered", "item*", Shape::other, give_first_argument},
    {"zero-or-one", "item*", Shape::other, [](Call& call) { require_count(call, "FORG0003", true, false); }},
    {"one-or-more", "item*", Shape::other, [](Call& call) { require_count(call, "FORG0004", false, true); }},
    {"exactly-one", "item*", Shape::other, [](Call& call) { require_count(call, "FORG0005", false, false); }},
    {"deep-equal", "item* item* | string", Shape::boolean, deep_equal},
    {"trace", "item* string", Shape::other, give_first_argument},
    {"error", "| QName? string item*", Shape::other,
     [](Call& call) { raise("FOER0000", {call.size() > 1 ? call.text(1) : "error() was called"}); }},
});

}  // namespace

std::span<const Function> sequence_functions() { return kFunctions; }

}  // namespace rowtree::xpath
