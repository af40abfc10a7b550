// Speed: warm
#include "xsd/values/primitive.h"

#include <algorithm>
#include <array>
#include <bit>

#include "base/decimal.h"
#include "base/hints.h"
#include "base/text.h"
#include "base/utf8.h"
#include "formats/xml/names.h"
#include "xsd/values/calendar.h"
#include "xsd/values/numbers.h"
#include "xsd/values/uri.h"

namespace rowtree::xsd {
namespace {

bool is_language(std::string_view text) {
  constexpr std::size_t kLongestPart = 8;
  std::size_t length = 0;
  bool is_first_part = true;
  for (const char byte : text) {
    if (byte == '-' && length > 0) {
      length = 0;
      is_first_part = false;
    } else if (++length > kLongestPart || !(is_letter(byte) || (is_digit(byte) && !is_first_part))) {
      return false;
    }
  }
  return length > 0;
}

ROWTREE_APART bool is_string(std::string_view text, Spelling spelling) {
  switch (spelling) {
    case Spelling::language:
      return is_language(text);
    case Spelling::name_without_colon:
      return !text.contains(':');
    default:
      return true;
  }
}

bool is_decimal(std::string_view text, Spelling spelling) {
  DecimalParts decimal;
  if (spelling == Spelling::any) return take_decimal(text, decimal) && text.empty();
  if (spelling == Spelling::integer && !take(text, '-')) take(text, '+');
  return !take_digits(text).empty() && text.empty();
}

ROWTREE_APART bool is_base64(std::string_view text) {
  std::size_t digits = 0;
  std::size_t pads = 0;
  char last = 'A';
  for (const char byte : text) {
    if (byte == ' ') continue;
    if (byte == '=') {
      ++pads;
      continue;
    }
    if (pads > 0 || !(is_letter(byte) || is_digit(byte) || byte == '+' || byte == '/')) return false;
    ++digits;
    last = byte;
  }
  // Before padding, the bits that belong to no byte are zero.
  const std::string_view endings = pads == 1 ? "AEIMQUYcgkosw048" : "AQgw";
  return (digits + pads) % 4 == 0 && pads <= 2 && (pads == 0 || endings.contains(last));
}

}  // namespace

bool is_spelled_as(std::string_view text, Primitive primitive, Spelling spelling) {
  switch (primitive) {
    case Primitive::any:
    case Primitive::string:
      return is_string(text, spelling);
    case Primitive::boolean:
      return text == "true" || text == "false" || text == "1" || text == "0";
    case Primitive::decimal:
      return is_decimal(text, spelling);
    case Primitive::float32:
    case Primitive::float64:
      return is_floating(text);
    case Primitive::duration:
      return is_duration(text);
    case Primitive::hex_binary:
      return text.size() % 2 == 0 && std::ranges::all_of(text, is_hex_digit);
    case Primitive::base64_binary:
      return is_base64(text);
    case Primitive::any_uri:
      return is_uri_reference(text);
    case Primitive::qname:
      return xml::is_qname(text);
    default:
      return is_moment(text, primitive);
  }
}

std::string_view describe(Primitive primitive, Spelling spelling) {
  static constexpr std::array kBySpelling = {
      "",
      "a language tag such as en-GB",
      "a name token (letters, digits, and . - _ :)",
      "an XML name",
      "an XML name without a colon",
      "a whole number",
      "a whole number without a sign",
  };
  static constexpr std::array kByPrimitive = {
      "text",
      "text",
      "true, false, 1 or 0",
      "a decimal number",
      "a number",
      "a number",
      "a duration such as P1DT2H30M",
      "a date and time such as 2026-01-31T09:30:00",
      "a time such as 09:30:00",
      "a date such as 2026-01-31",
      "a year and month such as 2026-01",
      "a year such as 2026",
      "a month and day such as --01-31",
      "a day such as ---31",
      "a month such as --01",
      "pairs of hexadecimal digits",
      "Base64",
      "a URI (as data, % # [ ] are written %25 %23 %5B %5D)",
      "an XML name such as name or prefix:name",
  };
  if (spelling != Spelling::any) return kBySpelling[static_cast<std::size_t>(spelling)];
  return kByPrimitive[static_cast<std::size_t>(primitive)];
}

Order compare(std::string_view left, std::string_view right, Primitive primitive) {
  if (primitive == Primitive::duration) return compare_durations(left, right);
  if (primitive >= Primitive::date_time) return compare_moments(left, right, primitive);
  return compare_floating(left, right, primitive == Primitive::float32);
}

void append_canonical(Buffer& out, std::string_view text, Primitive primitive) {
  if (is_textual(primitive)) {
    out.append(text);
  } else if (primitive == Primitive::boolean) {
    out.push(text == "true" || text == "1" ? '1' : '0');
  } else if (primitive == Primitive::decimal) {
    const DecimalParts number = parts_of(text);
    out.push(number.is_negative ? '-' : '+');
    out.append(number.whole);
    out.push('.');
    out.append(number.fraction);
  } else if (is_binary(primitive)) {
    for (const char byte : text) {
      if (byte != ' ') out.push(primitive == Primitive::hex_binary ? to_lower(byte) : byte);
    }
  } else if (primitive >= Primitive::duration) {
    append_canonical_time(out, text, primitive);
  } else {
    // Adding zero makes the two zeros one.
    out.append_number(std::bit_cast<std::uint64_t>(round_to_floating(text, primitive == Primitive::float32) + 0.0));
  }
}

std::size_t length_of(std::string_view text, Primitive primitive) {
  if (!is_binary(primitive)) return utf8::count_characters(text);
  std::size_t digits = 0;
  for (const char byte : text) digits += byte != ' ' && byte != '=' ? 1 : 0;
  return primitive == Primitive::hex_binary ? digits / 2 : (digits / 4 * 3) + (digits % 4 * 3 / 4);
}

}  // namespace rowtree::xsd
