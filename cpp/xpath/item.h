// One item of a sequence: a node or an atomic value, in 16 bytes. What it points to lies in a tree or an arena.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "base/hints.h"
#include "base/message.h"
#include "xpath/tree.h"

namespace rowtree::xpath {

enum class Type : std::uint8_t {
  untyped,
  string,
  any_uri,
  boolean,
  integer,
  decimal,
  float32,
  float64,
  duration,
  year_month_duration,
  day_time_duration,
  date_time,
  time,
  date,
  year_month,
  year,
  month_day,
  day,
  month,
  hex_binary,
  base64_binary,
  qname,
  // No item has these, which stand for several types.
  any_atomic,
  numeric,
  item,
  node,
};

constexpr bool is_text(Type type) { return type == Type::untyped || type == Type::string || type == Type::any_uri; }
constexpr bool is_exact(Type type) { return type == Type::integer || type == Type::decimal; }
constexpr bool is_floating(Type type) { return type == Type::float32 || type == Type::float64; }
constexpr bool is_numeric(Type type) { return is_exact(type) || is_floating(type); }
constexpr bool is_duration(Type type) { return type >= Type::duration && type <= Type::day_time_duration; }
constexpr bool is_moment(Type type) { return type >= Type::date_time && type <= Type::month; }
constexpr bool is_binary(Type type) { return type == Type::hex_binary || type == Type::base64_binary; }

/// A built-in type. `derived` is 1 more than a place in `xsd::kDerivedTypes`, or 0 for `type` itself.
struct AtomicType {
  Type type = Type::item;
  std::uint8_t derived = 0;
};

/// By its local name in XSD's namespace.
std::optional<AtomicType> find_type(std::string_view name);
/// "xs:decimal".
std::string name_of(AtomicType type);

struct Item {
  static constexpr std::int16_t kNoZone = -1000;

  static Item of_node(const Tree& tree, NodeId node) { return {.type = Type::node, .small = node, .tree = &tree}; }
  /// Also for the bytes of a binary value, and for a QName as "prefix:local uri".
  static Item of_text(std::string_view text, Type type = Type::string) {
    return {.type = type, .small = static_cast<std::uint32_t>(text.size()), .characters = text.data()};
  }
  static Item of_boolean(bool value) { return {.type = Type::boolean, .whole = value ? 1 : 0}; }
  /// Of at most 18 digits.
  static Item of_integer(std::integral auto value) {
    return {.type = Type::integer, .whole = static_cast<std::int64_t>(value)};
  }
  static Item of_double(double value, Type type = Type::float64) {
    return {.type = type, .real = type == Type::float32 ? static_cast<float>(value) : value};
  }
  /// Microseconds on the moment's own clock, and minutes east of UTC.
  static Item of_moment(Type type, std::int64_t microseconds, std::int16_t zone) {
    return {.type = type, .zone = zone, .whole = microseconds};
  }
  static Item of_duration(Type type, std::int32_t months, std::int64_t microseconds) {
    return {.type = type, .small = static_cast<std::uint32_t>(months), .whole = microseconds};
  }

  [[nodiscard]] bool is_node() const { return type == Type::node; }
  [[nodiscard]] bool has_characters() const {
    return is_text(type) || is_binary(type) || type == Type::qname || is_long;
  }
  [[nodiscard]] NodeId node() const { return small; }
  [[nodiscard]] std::string_view text() const { return {characters, small}; }
  [[nodiscard]] std::int32_t months() const { return static_cast<std::int32_t>(small); }
  [[nodiscard]] bool is_same_node(const Item& other) const { return tree == other.tree && small == other.small; }
  [[nodiscard]] bool precedes(const Item& other) const {
    return tree == other.tree ? small < other.small : tree->rank() < other.tree->rank();
  }

  Type type = Type::boolean;
  std::uint8_t derived : 7 = 0;
  /// A decimal or an integer of more than 18 digits is held as its text. Any other is `whole`, with `small` decimals.
  bool is_long : 1 = false;
  std::int16_t zone = kNoZone;
  std::uint32_t small = 0;
  union {
    std::int64_t whole = 0;
    double real;
    const char* characters;
    const Tree* tree;
  };
};

using Items = std::span<const Item>;

/// Whether the item's type is `type`, or is derived from it.
bool has_type(const Item& item, AtomicType type);

struct QNameParts {
  std::string_view qualified;
  std::string_view prefix;
  std::string_view local;
  std::string_view uri;
};
QNameParts parts_of_qname(const Item& name);
Item make_qname(std::string_view uri, std::string_view qualified, Arena& arena);

/// A dynamic error, which ends one expression and not the job.
struct Failure {
  /// The specification's, such as "FORG0001".
  const char* code;
  std::string cause;
};

[[noreturn]] ROWTREE_COLD void raise(const char* code, Pieces cause);

}  // namespace rowtree::xpath
