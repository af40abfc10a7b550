// The primitive types: how each is spelled, measured and ordered. Texts here have their whitespace normalised.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>

#include "base/buffer.h"
#include "xsd/values/order.h"

namespace rowtree::xsd {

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

/// What a built-in type derived from `xs:string` or `xs:decimal` demands of its spelling.
enum class Spelling : std::uint8_t { any, language, name_token, name, name_without_colon, integer, unsigned_integer };

/// The characters of a name are left to `SimpleType::name_pattern`.
bool is_spelled_as(std::string_view text, Primitive primitive, Spelling spelling);
/// "a date such as 2026-01-31".
std::string_view describe(Primitive primitive, Spelling spelling);

/// Each type's values have one spelling.
constexpr bool is_textual(Primitive primitive) {
  return primitive <= Primitive::string || primitive >= Primitive::any_uri;
}
constexpr bool is_ordered(Primitive primitive) {
  return primitive >= Primitive::decimal && primitive <= Primitive::month;
}
constexpr bool is_binary(Primitive primitive) {
  return primitive == Primitive::hex_binary || primitive == Primitive::base64_binary;
}

/// Of two accepted spellings of an ordered type other than `decimal`.
Order compare(std::string_view left, std::string_view right, Primitive primitive);
/// Appends one spelling for all the accepted spellings of a value.
void append_canonical(Buffer& out, std::string_view text, Primitive primitive);
/// In bytes for the binary types, else in characters.
std::size_t length_of(std::string_view text, Primitive primitive);

}  // namespace rowtree::xsd
