// A simple type with the facets of every step of its derivation, and the check of a value against it.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "xsd/model.h"

namespace rowtree::xsd {

class Pattern;

enum class Primitive : std::uint8_t {
  /// `xs:anySimpleType`, and every list and union.
  any,
  string,
  boolean,
  decimal,
  float32,
  float64,
  duration,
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
  any_uri,
  qname,
};

enum class Variety : std::uint8_t { atomic, list, union_of };
enum class Whitespace : std::uint8_t { preserve, replace, collapse };

/// What a built-in type derived from `xs:string` or `xs:decimal` demands of its spelling.
enum class Spelling : std::uint8_t { any, language, name_token, name, name_without_colon, integer, unsigned_integer };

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
  /// The same values, sorted.
  std::vector<std::string_view> sorted_enumeration;
  /// All must match. The patterns of one derivation step are alternatives in one of these.
  std::vector<Pattern*> patterns;
};

class SimpleType {
 public:
  /// Whether a validator accepts `value` as an element's or attribute's unescaped text. Whitespace is normalised first,
  /// as a validator does. Allocates nothing once warm.
  [[nodiscard]] bool accepts(std::string_view value) const { return check(value, nullptr); }
  /// Why `accepts` refused, to follow the quoted value in a message: "is not a date such as 2026-01-31", "is 36
  /// characters long, and the most allowed is 35".
  [[nodiscard]] std::string refusal(std::string_view value) const;
  /// Whether two accepted spellings mean the same, as `1.0` and `1` do for a decimal.
  [[nodiscard]] bool same_value(std::string_view left, std::string_view right) const;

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
  /// A list's one item type, or a union's members in order.
  std::vector<const SimpleType*> members;
  Facets facets;

 private:
  bool check(std::string_view value, std::string* reason) const;

  /// Holds a value whose whitespace had to change.
  mutable std::string normalized_;
};

}  // namespace rowtree::xsd
