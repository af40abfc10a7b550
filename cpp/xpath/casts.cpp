// Speed: warm
#include "xpath/casts.h"

#include <cmath>
#include <limits>

#include "base/hints.h"
#include "base/text.h"
#include "formats/xml/names.h"
#include "xpath/numbers.h"
#include "xpath/times.h"
#include "xsd/values/derived_types.h"
#include "xsd/values/numbers.h"
#include "xsd/values/text.h"

namespace rowtree::xpath {
namespace {

constexpr std::string_view kHexDigits = "0123456789ABCDEF";
constexpr std::string_view kBase64Digits = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";

ROWTREE_COLD std::optional<Item> read_binary(std::string_view text, Type type, Arena& arena) {
  const bool is_hex = type == Type::hex_binary;
  std::string scratch;
  text = xsd::normalize(text, xsd::Whitespace::collapse, scratch);
  const auto primitive = is_hex ? xsd::Primitive::hex_binary : xsd::Primitive::base64_binary;
  if (!xsd::is_spelled_as(text, primitive, xsd::Spelling::any)) return std::nullopt;
  std::string bytes;
  unsigned bits = 0;
  unsigned count = 0;
  for (const char digit : text) {
    if (digit == ' ' || digit == '=') continue;
    const unsigned width = is_hex ? 4 : 6;
    bits = (bits << width) |
           (is_hex ? static_cast<unsigned>(hex_value(digit)) : static_cast<unsigned>(kBase64Digits.find(digit)));
    if (count += width; count >= 8) bytes += static_cast<char>(bits >> (count -= 8));
  }
  return Item::of_text(arena.keep(bytes), type);
}

ROWTREE_COLD std::string binary_text(const Item& value) {
  const bool is_hex = value.type == Type::hex_binary;
  const std::string_view digits = is_hex ? kHexDigits : kBase64Digits;
  const unsigned width = is_hex ? 4 : 6;
  std::string text;
  unsigned bits = 0;
  unsigned count = 0;
  for (const char byte : value.text()) {
    bits = (bits << 8U) | static_cast<unsigned char>(byte);
    for (count += 8; count >= width;) text += digits[(bits >> (count -= width)) % digits.size()];
  }
  if (count > 0) text += digits[(bits << (width - count)) % digits.size()];
  while (!is_hex && text.size() % 4 != 0) text += '=';
  return text;
}

std::string_view normalized(std::string_view text, xsd::Whitespace whitespace, Arena& arena) {
  std::string scratch;
  const std::string_view result = xsd::normalize(text, whitespace, scratch);
  return scratch.empty() && !result.empty() ? result : arena.keep(result);
}

std::optional<Item> read_floating(std::string_view text, Type type) {
  // XSD 1.1 added this spelling.
  if (text == "+INF") text = "INF";
  if (!xsd::is_floating(text)) return std::nullopt;
  const double value = xsd::round_to_floating(text, type == Type::float32);
  return Item::of_double(text.starts_with('-') ? -std::abs(value) : value, type);
}

std::optional<Item> read(std::string_view text, Type type, Arena& arena) {
  text = xsd::without_outer_spaces(text);
  if (is_exact(type)) {
    std::string_view rest = text;
    DecimalParts parts;
    if (!take_decimal(rest, parts) || !rest.empty() || (type == Type::integer && text.contains('.'))) return {};
    return make_exact(Decimal(text), type, arena);
  }
  if (is_floating(type)) return read_floating(text, type);
  if (type == Type::boolean) {
    const bool is_true = text == "true" || text == "1";
    return is_true || text == "false" || text == "0" ? std::optional(Item::of_boolean(is_true)) : std::nullopt;
  }
  if (type == Type::any_uri) return Item::of_text(normalized(text, xsd::Whitespace::collapse, arena), type);
  if (is_binary(type)) return read_binary(text, type, arena);
  return type == Type::qname ? std::nullopt : read_time(text, type);
}

std::optional<Item> convert_number(const Item& number, Type type, Arena& arena) {
  if (type == Type::boolean) {
    return Item::of_boolean(is_floating(number.type) ? number.real != 0 && !is_nan(number)
                                                     : number.is_long || number.whole != 0);
  }
  if (is_floating(type)) return Item::of_double(double_of(number), type);
  if (!is_exact(type) || (is_floating(number.type) && !std::isfinite(number.real))) return std::nullopt;
  const Decimal value = decimal_of(number);
  return make_exact(type == Type::integer ? rounded(value, Round::toward_zero) : value, type, arena);
}

std::optional<Item> convert(Item value, Type type, Arena& arena) {
  value.derived = 0;
  if (value.type == type) return value;
  if (type == Type::string || type == Type::untyped) return Item::of_text(text_of(value, arena), type);
  if (value.type == Type::string || value.type == Type::untyped) return read(value.text(), type, arena);
  if (value.type == Type::boolean) return convert_number(Item::of_integer(value.whole), type, arena);
  if (is_numeric(value.type)) return convert_number(value, type, arena);
  if (is_binary(value.type) && is_binary(type)) return Item::of_text(value.text(), type);
  const bool has_parts = value.type == Type::date_time || (value.type == Type::date && type != Type::time);
  if (is_duration(type) ? is_duration(value.type) : is_moment(type) && has_parts) return narrowed(value, type);
  return std::nullopt;
}

bool is_spelled_as(std::string_view text, xsd::Spelling spelling) {
  if (spelling == xsd::Spelling::name_token) return xml::is_name_token(text);
  if (spelling == xsd::Spelling::name) return xml::is_name(text);
  if (spelling == xsd::Spelling::name_without_colon) return xml::is_ncname(text);
  return xsd::is_spelled_as(text, xsd::Primitive::string, spelling);
}

ROWTREE_COLD std::optional<Item> restrict(Item value, std::uint8_t derived, Arena& arena) {
  const xsd::DerivedType* type = &xsd::kDerivedTypes[derived - 1U];
  if (value.type == Type::string) {
    const bool keeps_spaces = std::string_view(type->base) == "string";
    value = Item::of_text(
        normalized(value.text(), keeps_spaces ? xsd::Whitespace::replace : xsd::Whitespace::collapse, arena));
  }
  for (; type != nullptr; type = xsd::find_derived(type->base)) {
    if (value.type == Type::string && !is_spelled_as(value.text(), type->spelling)) return std::nullopt;
    if (type->min != nullptr && compare(decimal_of(value), Decimal(type->min)) < 0) return std::nullopt;
    if (type->max != nullptr && compare(decimal_of(value), Decimal(type->max)) > 0) return std::nullopt;
  }
  value.derived = derived;
  return value;
}

}  // namespace

std::optional<Item> try_cast(const Item& value, AtomicType target, Arena& arena) {
  const std::optional<Item> converted = convert(value, target.type, arena);
  return converted && target.derived != 0 ? restrict(*converted, target.derived, arena) : converted;
}

Item cast(const Item& value, AtomicType target, Arena& arena) {
  if (const std::optional<Item> result = try_cast(value, target, arena)) return *result;
  raise(is_text(value.type) ? "FORG0001" : "XPTY0004", {describe(value), " cannot be read as ", name_of(target)});
}

std::string_view text_of(const Item& item, Arena& arena) {
  if (item.is_node()) return item.tree->text(item.node());
  if (is_text(item.type) || item.is_long) return item.text();
  if (item.type == Type::boolean) return item.whole != 0 ? "true" : "false";
  if (item.type == Type::qname) return parts_of_qname(item).qualified;
  if (is_exact(item.type)) return arena.keep(decimal_of(item).text());
  if (is_floating(item.type)) return arena.keep(floating_text(item));
  return arena.keep(is_binary(item.type) ? binary_text(item) : time_text(item));
}

double number_of(const Item& value, Arena& arena) {
  const std::optional<Item> number = convert(value, Type::float64, arena);
  return number ? number->real : std::numeric_limits<double>::quiet_NaN();
}

ROWTREE_COLD std::string describe(const Item& item) {
  if (item.is_node()) {
    const std::string_view name = item.tree->spelling(item.node()).qualified;
    if (name.empty()) return "a node without a name";
    return item.tree->kind(item.node()) == Kind::element ? concat({"<", name, ">"}) : concat({"@", name});
  }
  Arena arena;
  const std::string text = excerpt(text_of(item, arena));
  return item.type == Type::untyped ? text : concat({"the ", name_of({item.type, item.derived}), " ", text});
}

}  // namespace rowtree::xpath
