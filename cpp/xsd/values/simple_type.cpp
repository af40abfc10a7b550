// Speed: warm
#include "xsd/values/simple_type.h"

#include <algorithm>
#include <utility>

#include "base/decimal.h"
#include "base/hints.h"
#include "base/invisible.h"
#include "base/message.h"
#include "xsd/regex/pattern.h"

namespace rowtree::xsd {
namespace {

ROWTREE_COLD bool refuse(std::string* reason, Pieces pieces) {
  if (reason != nullptr) *reason = concat(pieces);
  return false;
}

ROWTREE_COLD bool refuse_pattern(std::string* reason, const Pattern& pattern) {
  const std::string_view source = pattern.source();
  const bool seems_anchored = source.starts_with('^') || source.ends_with('$');
  return refuse(reason, {"does not match the pattern ", source,
                         seems_anchored ? " (in XSD, ^ and $ are ordinary characters)" : ""});
}

}  // namespace

ROWTREE_COLD std::string SimpleType::refusal(std::string_view value, const Prefixes* prefixes) const {
  std::string reason;
  if (check(value, prefixes, &reason)) return "";
  // A union's reason is made of those of its members, which have named it.
  const std::string invisible = variety == Variety::union_of ? "" : describe_invisible(value);
  return concat({reason, hint(value, prefixes), invisible.empty() ? "" : "; it holds ", invisible});
}

ROWTREE_COLD std::string SimpleType::hint(std::string_view value, const Prefixes* prefixes) const {
  if (primitive >= Primitive::decimal && primitive <= Primitive::float64 && value.contains(',')) {
    return ": XML writes no comma, either before decimals or between thousands";
  }
  if (facets.patterns.empty() && facets.enumerated == nullptr && primitive != Primitive::boolean) return "";
  const std::string_view inner = trimmed(value);
  std::string packed;
  for (std::string_view rest = inner; !rest.empty();) {
    const std::size_t space = is_space(rest.front()) ? 1 : space_length(rest);
    if (space == 0) packed += rest.front();
    rest.remove_prefix(std::max<std::size_t>(space, 1));
  }
  for (const std::string_view spaced : {value, inner, std::string_view(packed)}) {
    std::vector<std::string> spellings{std::string(spaced), std::string(spaced), lower_case(spaced)};
    for (char& byte : spellings[1]) byte = is_letter(byte) ? static_cast<char>(byte & ~0x20) : byte;
    for (const std::string_view listed : facets.enumeration) {
      if (listed.size() == spaced.size() && folded(listed) == folded(spaced)) spellings.emplace_back(listed);
    }
    for (const std::string& spelled : spellings) {
      if (spelled.empty() || !accepts(spelled, prefixes)) continue;
      const char* spaces = spaced == value ? "" : spelled == spaced ? "spaces" : "spaces and ";
      return concat({", only because of its ", spaces, spelled == spaced ? "" : "letter case", ": ", excerpt(spelled),
                     " would fit"});
    }
  }
  return "";
}

bool SimpleType::check_bounds(auto order_against, std::string* reason) const {
  const auto holds = [&](std::string_view bound, std::size_t place, Order side, bool may_equal, const char* demand) {
    const Order order = order_against(bound, place);
    return order == side || (may_equal && order == Order::equal) || refuse(reason, {"is not ", demand, bound});
  };
  return (facets.min_inclusive.empty() || holds(facets.min_inclusive, 0, Order::greater, true, "at least ")) &&
         (facets.min_exclusive.empty() || holds(facets.min_exclusive, 1, Order::greater, false, "above ")) &&
         (facets.max_inclusive.empty() || holds(facets.max_inclusive, 2, Order::less, true, "at most ")) &&
         (facets.max_exclusive.empty() || holds(facets.max_exclusive, 3, Order::less, false, "below "));
}

bool SimpleType::check(std::string_view value, const Prefixes* prefixes, std::string* reason) const {
  const SimpleType* spelled = variety == Variety::union_of ? member_for(value, prefixes) : this;
  if (spelled == nullptr) {
    if (reason == nullptr) return false;
    std::string reasons;
    for (const SimpleType* member : members) {
      reasons += concat({reasons.empty() ? "" : ", and ", member->refusal(value, prefixes)});
    }
    return refuse(reason, {reasons});
  }
  if (spelled->whitespace != Whitespace::preserve) value = normalize(value, spelled->whitespace, normalized_);
  if (variety == Variety::atomic && !check_atom(value, prefixes, reason)) return false;
  if (variety == Variety::list && !check_list(value, prefixes, reason)) return false;
  if (facets.enumerated != nullptr && !check_enumeration(value, prefixes, reason)) return false;
  for (Pattern* pattern : facets.patterns) {
    if (!pattern->matches(value)) return refuse_pattern(reason, *pattern);
  }
  return true;
}

const SimpleType* SimpleType::member_for(std::string_view value, const Prefixes* prefixes) const {
  for (const SimpleType* member : members) {
    if (member->accepts(value, prefixes))
      return member->variety == Variety::union_of ? member->member_for(value, prefixes) : member;
  }
  return nullptr;
}

bool SimpleType::check_atom(std::string_view value, const Prefixes* prefixes, std::string* reason) const {
  if (primitive == Primitive::decimal) return check_decimal(value, reason);
  const bool is_any_text = primitive <= Primitive::string && spelling == Spelling::any;
  if ((!is_any_text && !is_spelled_as(value, primitive, spelling)) ||
      (name_pattern != nullptr && !name_pattern->matches(value))) {
    return refuse(reason, {"is not ", describe(primitive, spelling)});
  }
  if (is_ordered(primitive)) {
    return check_bounds([&](std::string_view bound, std::size_t) { return compare(value, bound, primitive); }, reason);
  }
  if (is_binary(primitive)) return check_length(length_of(value, primitive), "byte", reason);
  if (primitive == Primitive::qname) {
    // A name's length is never checked.
    return prefixes == nullptr || prefixes->expand(value) || refuse(reason, {"has a prefix that is not declared"});
  }
  // A character takes one to four bytes, so most values need no counting.
  const bool surely_fits = value.size() <= facets.max_length && (value.size() + 3) / 4 >= facets.min_length;
  return surely_fits || check_length(length_of(value, primitive), "character", reason);
}

bool SimpleType::check_list(std::string_view value, const Prefixes* prefixes, std::string* reason) const {
  std::size_t length = 0;
  for (std::string_view item = take_word(value); !item.empty(); item = take_word(value), ++length) {
    if (members[0]->check(item, prefixes, reason)) continue;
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

bool SimpleType::check_decimal(std::string_view value, std::string* reason) const {
  DecimalParts number;
  std::string_view rest = value;
  const bool is_spelled = take_decimal(rest, number) && rest.empty();
  if (!is_spelled || (spelling != Spelling::any && !is_spelled_as(value, primitive, spelling))) {
    return refuse(reason, {"is not ", describe(primitive, spelling)});
  }
  const std::size_t decimals = number.fraction.size();
  if (decimals > facets.fraction_digits) {
    return refuse(reason, {"has ", counted(decimals, "decimal"), ", but must have at most ", facets.fraction_digits});
  }
  const std::size_t digits = number.whole.size() + decimals;
  if (digits > facets.total_digits) {
    return refuse(reason, {"has ", digits, " digits, but must have at most ", facets.total_digits});
  }
  if (std::exchange(bounds_owner_, this) != this) {
    bounds_ = {parts_of(facets.min_inclusive), parts_of(facets.min_exclusive), parts_of(facets.max_inclusive),
               parts_of(facets.max_exclusive)};
  }
  return check_bounds([&](std::string_view, std::size_t place) { return order_of(compare(number, bounds_[place]), 0); },
                      reason);
}

bool SimpleType::check_enumeration(std::string_view value, const Prefixes* prefixes, std::string* reason) const {
  // A stack, since the key of a union's value depends on its members' enumerations.
  static Buffer keys;
  const std::size_t start = keys.size();
  append_key(keys, value, prefixes);
  const bool is_listed = facets.enumerated->contains(keys.view().substr(start));
  keys.truncate(start);
  if (is_listed) return true;
  return reason != nullptr && refuse(reason, {"is not one of ", list_some(facets.enumeration)});
}

void SimpleType::append_key(Buffer& out, std::string_view value, const Prefixes* prefixes) const {
  if (variety == Variety::list) {
    for (std::string_view item = take_word(value); !item.empty(); item = take_word(value)) {
      members[0]->append_key(out, item, prefixes);
    }
  } else if (const SimpleType* member = variety == Variety::union_of ? member_for(value, prefixes) : nullptr) {
    member->append_key(out, value, prefixes);
  } else {
    std::string scratch;
    value = normalize(value, whitespace, scratch);
    const bool is_typed = primitive > Primitive::string && is_spelled_as(value, primitive, Spelling::any);
    const Primitive kind = is_typed ? primitive : Primitive::string;
    out.push(static_cast<char>('A' + static_cast<int>(kind)));
    const auto name = kind == Primitive::qname && prefixes != nullptr ? prefixes->expand(value) : std::nullopt;
    if (name) value = scratch = concat({name->local, " ", name->uri});
    append_canonical(out, value, kind);
    out.push('\0');
  }
}

void SimpleType::split(std::string_view value, const Prefixes* prefixes, std::vector<Atom>& atoms) const {
  if (variety == Variety::list) {
    for (std::string_view item = take_word(value); !item.empty(); item = take_word(value)) {
      members[0]->split(item, prefixes, atoms);
    }
  } else if (const SimpleType* member = variety == Variety::union_of ? member_for(value, prefixes) : nullptr) {
    member->split(value, prefixes, atoms);
  } else {
    atoms.push_back({.type = this, .text = value});
  }
}

bool SimpleType::same_value(std::string_view left, std::string_view right, const Prefixes* left_prefixes,
                            const Prefixes* right_prefixes) const {
  Buffer keys;
  append_key(keys, left, left_prefixes);
  const std::size_t size = keys.size();
  append_key(keys, right, right_prefixes);
  return keys.view().substr(0, size) == keys.view().substr(size);
}

}  // namespace rowtree::xsd
