// A simple type with the facets of every step of its derivation, and the check of a value against it.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "base/decimal.h"
#include "base/name_table.h"
#include "xsd/model/model.h"
#include "xsd/values/prefixes.h"
#include "xsd/values/primitive.h"
#include "xsd/values/text.h"

namespace rowtree::xsd {

class Pattern;

enum class Variety : std::uint8_t { atomic, list, union_of };

/// The tightest of each facet along the derivation.
struct Facets {
  std::uint32_t min_length = 0;
  std::uint32_t max_length = kUnbounded;
  std::uint32_t total_digits = kUnbounded;
  std::uint32_t fraction_digits = kUnbounded;
  /// Empty when not set.
  std::string_view min_inclusive;
  std::string_view min_exclusive;
  std::string_view max_inclusive;
  std::string_view max_exclusive;
  /// In the schema's order; empty when any value will do.
  std::vector<std::string_view> enumeration;
  /// Their keys.
  const NameMap* enumerated = nullptr;
  /// All must match. The patterns of one derivation step are alternatives in one of these.
  std::vector<Pattern*> patterns;
  /// XSD 1.1's, which `accepts` leaves to rules/assertions.h.
  std::vector<const Node*> assertions;
};

/// An atomic value, or an item of a list, with the type that takes it.
struct Atom {
  const SimpleType* type;
  std::string_view text;
};

/// Where `prefixes` are null, an `xs:QName` is taken as it is spelled, with any prefix.
class SimpleType {
 public:
  /// Whether a validator accepts `value` as an element's or attribute's unescaped text. Whitespace is normalised first,
  /// as a validator does. Allocates nothing once warm.
  [[nodiscard]] bool accepts(std::string_view value, const Prefixes* prefixes = nullptr) const {
    return check(value, prefixes, nullptr);
  }
  /// Why `accepts` refused, to follow the quoted value in a message: "is not a date such as 2026-01-31", "has 36
  /// characters, but must have at most 35".
  [[nodiscard]] std::string refusal(std::string_view value, const Prefixes* prefixes = nullptr) const;
  /// Appends what stands for the value wherever values are compared: in `fixed`, enumerations, groups and keys. It is
  /// the same for all spellings of a value, as `1.0` and `1` are of a decimal, and never for two primitive types. Text
  /// that spells no value stands for itself.
  void append_key(Buffer& out, std::string_view value, const Prefixes* prefixes = nullptr) const;
  [[nodiscard]] bool same_value(std::string_view left, std::string_view right, const Prefixes* left_prefixes = nullptr,
                                const Prefixes* right_prefixes = nullptr) const;
  /// Appends the atoms of an accepted value.
  void split(std::string_view value, const Prefixes* prefixes, std::vector<Atom>& atoms) const;

  /// `xs:integer` or a type derived from it.
  [[nodiscard]] bool is_integer() const { return spelling >= Spelling::integer; }

  /// The local name is empty for an anonymous type.
  QName name;
  /// The nearest built-in type's local name, such as "positiveInteger" or "ID"; "anySimpleType" for lists and unions.
  std::string_view built_in = "anySimpleType";
  Variety variety = Variety::atomic;
  Primitive primitive = Primitive::any;
  Whitespace whitespace = Whitespace::preserve;
  Spelling spelling = Spelling::any;
  /// It is ID, IDREF or ENTITY, or has one among its members, so a value's validity depends on the document.
  bool names_others = false;
  /// A list's one item type, or a union's members in order.
  std::vector<const SimpleType*> members;
  /// How many types a check may visit: this one, and its members at any depth.
  std::uint32_t size = 1;
  Facets facets;
  /// Of the types whose values are XML names: the characters that they may have.
  Pattern* name_pattern = nullptr;

 private:
  /// Each explains a refusal in `reason`, unless that is null.
  bool check(std::string_view value, const Prefixes* prefixes, std::string* reason) const;
  bool check_atom(std::string_view value, const Prefixes* prefixes, std::string* reason) const;
  bool check_list(std::string_view value, const Prefixes* prefixes, std::string* reason) const;
  bool check_length(std::size_t length, std::string_view unit, std::string* reason) const;
  bool check_decimal(std::string_view value, std::string* reason) const;
  /// `order_against` orders the value against a bound, which it is given with its place among the four.
  bool check_bounds(auto order_against, std::string* reason) const;
  bool check_enumeration(std::string_view value, const Prefixes* prefixes, std::string* reason) const;
  /// What small change would make a refused value fit, if one would.
  [[nodiscard]] std::string hint(std::string_view value, const Prefixes* prefixes) const;
  /// The first member of a union, at any depth, that accepts `value`; null if none does.
  [[nodiscard]] const SimpleType* member_for(std::string_view value, const Prefixes* prefixes) const;

  /// The bounds of a decimal, read once. A type that is copied from this one reads its own.
  mutable std::array<DecimalParts, 4> bounds_;
  mutable const SimpleType* bounds_owner_ = nullptr;
  /// Holds a value whose whitespace had to change.
  mutable std::string normalized_;
};

}  // namespace rowtree::xsd
