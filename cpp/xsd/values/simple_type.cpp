// Speed: warm
#include "xsd/values/simple_type.h"

#include "base/decimal.h"
#include "base/message.h"
#include "xsd/regex/pattern.h"

namespace rowtree::xsd {
namespace {

[[gnu::cold]] bool refuse(std::string* reason, Pieces pieces) {
  if (reason != nullptr) *reason = concat(pieces);
  return false;
}

[[gnu::cold]] bool refuse_pattern(std::string* reason, const Pattern& pattern) {
  const std::string_view source = pattern.source();
  const bool seems_anchored = source.starts_with('^') || source.ends_with('$');
  return refuse(reason, {"does not match the pattern ", source,
                         seems_anchored ? " (in XSD, ^ and $ are ordinary characters)" : ""});
}

}  // namespace

std::string SimpleType::refusal(std::string_view value) const {
  std::string reason;
  check(value, &reason);
  return reason;
}

bool SimpleType::check(std::string_view value, std::string* reason) const {
  const SimpleType* spelled = variety == Variety::union_of ? member_for(value) : this;
  if (spelled == nullptr) {
    if (reason == nullptr) return false;
    reason->clear();
    for (const SimpleType* member : members)
      *reason += concat({reason->empty() ? "" : ", and ", member->refusal(value)});
    return false;
  }
  if (spelled->whitespace != Whitespace::preserve) value = normalize(value, spelled->whitespace, normalized_);
  if (variety == Variety::atomic && !check_atom(value, reason)) return false;
  if (variety == Variety::list && !check_list(value, reason)) return false;
  if (facets.enumerated != nullptr && !check_enumeration(value, reason)) return false;
  for (Pattern* pattern : facets.patterns) {
    if (!pattern->matches(value)) return refuse_pattern(reason, *pattern);
  }
  return true;
}

const SimpleType* SimpleType::member_for(std::string_view value) const {
  for (const SimpleType* member : members) {
    if (member->accepts(value)) return member->variety == Variety::union_of ? member->member_for(value) : member;
  }
  return nullptr;
}

bool SimpleType::check_atom(std::string_view value, std::string* reason) const {
  const bool is_any_text = primitive <= Primitive::string && spelling == Spelling::any;
  if ((!is_any_text && !is_spelled_as(value, primitive, spelling)) ||
      (name_pattern != nullptr && !name_pattern->matches(value))) {
    return refuse(reason, {"is not ", describe(primitive, spelling)});
  }
  if (is_ordered(primitive)) return check_digits(value, reason) && check_bounds(value, reason);
  if (is_binary(primitive)) return check_length(length_of(value, primitive), "byte", reason);
  // A character takes one to four bytes, so most values need no counting. A name's length is never checked.
  const bool surely_fits = value.size() <= facets.max_length && (value.size() + 3) / 4 >= facets.min_length;
  return surely_fits || primitive == Primitive::qname || check_length(length_of(value, primitive), "character", reason);
}

bool SimpleType::check_list(std::string_view value, std::string* reason) const {
  std::size_t length = 0;
  for (std::string_view item = take_word(value); !item.empty(); item = take_word(value), ++length) {
    if (members[0]->check(item, reason)) continue;
    return reason != nullptr && refuse(reason, {"holds ", excerpt(item), ", which ", *reason});
  }
  return check_length(length, "item", reason);
}

bool SimpleType::check_length(std::size_t length, std::string_view unit, std::string* reason) const {
  const bool is_short = length < facets.min_length;
  if (!is_short && length <= facets.max_length) return true;
  const char* limit = is_short ? "at least " : "at most ";
  return reason != nullptr && refuse(reason, {"has ", counted(length, unit), ", but must have ",
                                              facets.min_length == facets.max_length ? "exactly " : limit,
                                              is_short ? facets.min_length : facets.max_length});
}

bool SimpleType::check_digits(std::string_view value, std::string* reason) const {
  if (value.size() <= facets.total_digits && value.size() <= facets.fraction_digits) return true;
  const DecimalParts number = parts_of(value);
  const std::size_t decimals = number.fraction.size();
  if (decimals > facets.fraction_digits) {
    return refuse(reason, {"has ", counted(decimals, "decimal"), ", but must have at most ", facets.fraction_digits});
  }
  const std::size_t digits = number.whole.size() + decimals;
  return digits <= facets.total_digits ||
         refuse(reason, {"has ", digits, " digits, but must have at most ", facets.total_digits});
}

bool SimpleType::check_bounds(std::string_view value, std::string* reason) const {
  const auto holds = [&](std::string_view bound, Order side, bool may_equal, const char* demand) {
    if (bound.empty()) return true;
    const Order order = compare(value, bound, primitive);
    return order == side || (may_equal && order == Order::equal) || refuse(reason, {"is not ", demand, bound});
  };
  return holds(facets.min_inclusive, Order::greater, true, "at least ") &&
         holds(facets.min_exclusive, Order::greater, false, "above ") &&
         holds(facets.max_inclusive, Order::less, true, "at most ") &&
         holds(facets.max_exclusive, Order::less, false, "below ");
}

bool SimpleType::check_enumeration(std::string_view value, std::string* reason) const {
  // A stack, since the key of a union's value depends on its members' enumerations.
  static Buffer keys;
  const std::size_t start = keys.size();
  append_key(keys, value);
  const bool is_listed = facets.enumerated->contains(keys.view().substr(start));
  keys.truncate(start);
  if (is_listed) return true;
  return reason != nullptr && refuse(reason, {"is not one of ", list_some(facets.enumeration)});
}

void SimpleType::append_key(Buffer& out, std::string_view value) const {
  if (variety == Variety::list) {
    for (std::string_view item = take_word(value); !item.empty(); item = take_word(value)) {
      members[0]->append_key(out, item);
    }
  } else if (const SimpleType* member = variety == Variety::union_of ? member_for(value) : nullptr) {
    member->append_key(out, value);
  } else {
    std::string scratch;
    value = normalize(value, whitespace, scratch);
    const bool is_typed = primitive > Primitive::string && is_spelled_as(value, primitive, Spelling::any);
    const Primitive kind = is_typed ? primitive : Primitive::string;
    out.push(static_cast<char>('A' + static_cast<int>(kind)));
    append_canonical(out, value, kind);
    out.push('\0');
  }
}

bool SimpleType::same_value(std::string_view left, std::string_view right) const {
  Buffer keys;
  append_key(keys, left);
  const std::size_t size = keys.size();
  append_key(keys, right);
  return keys.view().substr(0, size) == keys.view().substr(size);
}

}  // namespace rowtree::xsd
