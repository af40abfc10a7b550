// Speed: warm
#include "xpath/numbers.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdio>
#include <cstdlib>
#include <limits>

#include "base/hints.h"
#include "base/text.h"
#include "xsd/values/numbers.h"

namespace rowtree::xpath {
namespace {

/// The specification leaves the precision of a quotient open, and asks for at least this.
constexpr std::size_t kQuotientDecimals = 18;

[[noreturn]] void raise_division_by_zero() { raise("FOAR0001", {"a number is divided by zero"}); }

Decimal magnitude(Decimal value) {
  if (value.is_negative()) value.negate();
  return value;
}

Decimal quotient_of(const Decimal& dividend, const Decimal& divisor) {
  const std::size_t decimals = kQuotientDecimals + dividend.scale() - std::min(dividend.scale(), divisor.scale());
  Decimal quotient = dividend;
  quotient.divide(divisor, decimals);
  if (quotient.scale() < decimals) return quotient;
  // To the nearest, and a half toward zero, as Saxon does, with which most rules are written.
  const Decimal unit(dividend.is_negative() == divisor.is_negative() ? 1 : -1, decimals);
  Decimal rest = dividend;
  rest -= Decimal(quotient) *= divisor;
  const int side = compare(magnitude(rest *= 2), magnitude(Decimal(unit) *= divisor));
  if (side > 0) quotient += unit;
  return quotient;
}

Item calculate_exactly(Arithmetic operation, const Item& left, const Item& right, Arena& arena) {
  Decimal value = decimal_of(left);
  const Decimal other = decimal_of(right);
  const Type type = common_type(left.type, right.type);
  if (operation == Arithmetic::add) return make_exact(value += other, type, arena);
  if (operation == Arithmetic::subtract) return make_exact(value -= other, type, arena);
  if (operation == Arithmetic::multiply) return make_exact(value *= other, type, arena);
  if (other.is_zero()) raise_division_by_zero();
  if (operation == Arithmetic::divide) return make_exact(quotient_of(value, other), Type::decimal, arena);
  Decimal times = value;
  times.divide(other, 0);
  if (operation == Arithmetic::divide_whole) return make_exact(times, Type::integer, arena);
  return make_exact(value -= times *= other, type, arena);
}

ROWTREE_APART Decimal exact_value_of(double number) {
  int exponent = 0;
  std::frexp(number, &exponent);
  // Each binary place behind the point takes one decimal place.
  const int decimals = std::max(std::numeric_limits<double>::digits - exponent, 0);
  std::string text(static_cast<std::size_t>(decimals) + 320, 0);
  text.resize(static_cast<std::size_t>(std::snprintf(text.data(), text.size(), "%.*f", decimals, number)));
  Decimal value(text);
  value.drop_trailing_zeros();
  return value;
}

}  // namespace

Decimal decimal_of(const Item& number) {
  if (is_floating(number.type)) return exact_value_of(number.real);
  return number.is_long ? Decimal(number.text()) : Decimal(number.whole, number.small);
}

double double_of(const Item& number) {
  if (is_floating(number.type)) return number.real;
  if (!number.is_long && number.small == 0) return static_cast<double>(number.whole);
  return xsd::round_to_floating(decimal_of(number).text(), false);
}

double promoted(const Item& number, Type type) {
  return type == Type::float32 ? static_cast<float>(double_of(number)) : double_of(number);
}

Item make_exact(Decimal value, Type type, Arena& arena) {
  constexpr std::size_t kMostShortDecimals = 64;
  value.drop_trailing_zeros();
  if (const auto units = value.units(); units && value.scale() <= kMostShortDecimals) {
    return {.type = type, .small = static_cast<std::uint32_t>(value.scale()), .whole = *units};
  }
  Item item = Item::of_text(arena.keep(value.text()), type);
  item.is_long = true;
  return item;
}

bool is_nan(const Item& item) { return is_floating(item.type) && std::isnan(item.real); }

Type common_type(Type left, Type right) {
  for (const Type type : {Type::float64, Type::float32, Type::decimal}) {
    if (left == type || right == type) return type;
  }
  return Type::integer;
}

Item calculate_numbers(Arithmetic operation, const Item& left, const Item& right, Arena& arena) {
  const Type type = common_type(left.type, right.type);
  if (is_exact(type)) return calculate_exactly(operation, left, right, arena);
  const double one = promoted(left, type);
  const double other = promoted(right, type);
  switch (operation) {
    case Arithmetic::add:
      return Item::of_double(one + other, type);
    case Arithmetic::subtract:
      return Item::of_double(one - other, type);
    case Arithmetic::multiply:
      return Item::of_double(one * other, type);
    case Arithmetic::divide:
      return Item::of_double(one / other, type);
    case Arithmetic::remainder:
      return Item::of_double(std::fmod(one, other), type);
    case Arithmetic::divide_whole:
      break;
  }
  if (other == 0) raise_division_by_zero();
  const double times = std::trunc(Item::of_double(one / other, type).real);
  if (!std::isfinite(times)) raise("FOAR0002", {"idiv has no whole result for NaN or an infinite number"});
  return make_exact(exact_value_of(times), Type::integer, arena);
}

Item negated(const Item& number, Arena& arena) {
  if (is_floating(number.type)) return Item::of_double(-number.real, number.type);
  Decimal value = decimal_of(number);
  value.negate();
  return make_exact(value, number.type, arena);
}

Decimal rounded(Decimal value, Round mode, int decimals) {
  if (std::cmp_greater_equal(decimals, value.scale())) return value;
  Decimal inner = value;
  inner.round(decimals, Rounding::toward_zero);
  if (mode == Round::toward_zero || mode == (value.is_negative() ? Round::up : Round::down)) return inner;
  Decimal outer = value;
  outer.round(decimals, Rounding::away);
  if (mode == Round::up || mode == Round::down) return outer;
  const int side = compare(magnitude(Decimal(value) *= 2), magnitude(Decimal(inner) += outer));
  if (side != 0) return side < 0 ? inner : outer;
  if (mode == Round::half_up) return value.is_negative() ? inner : outer;
  // Half of an even number needs no further place.
  Decimal half = inner;
  (half *= Decimal(5, 1)).round(decimals, Rounding::toward_zero);
  return compare(half *= 2, inner) == 0 ? inner : outer;
}

Item rounded(const Item& number, Round mode, int decimals, Arena& arena) {
  if (is_exact(number.type)) return make_exact(rounded(decimal_of(number), mode, decimals), number.type, arena);
  const double value = number.real;
  if (!std::isfinite(value)) return number;
  double result = std::floor(value);
  if (mode == Round::half_even || mode == Round::toward_zero) {
    result = xsd::round_to_floating(rounded(decimal_of(number), mode, decimals).text(), number.type == Type::float32);
  } else if (mode == Round::up ? value > result : mode == Round::half_up && value - result >= 0.5) {
    ++result;
  }
  return Item::of_double(std::copysign(result, value), number.type);
}

std::string floating_text(const Item& number, bool allows_exponent) {
  const double size = std::abs(number.real);
  if (std::isnan(size)) return "NaN";
  const std::string_view sign = std::signbit(number.real) && (allows_exponent || size != 0) ? "-" : "";
  if (std::isinf(size)) return concat({sign, allows_exponent ? "INF" : "Infinity"});
  if (size == 0) return concat({sign, "0"});

  std::array<char, 32> printed{};
  for (int decimals = 0; decimals < std::numeric_limits<double>::max_digits10; ++decimals) {
    static_cast<void>(std::snprintf(printed.data(), printed.size(), "%.*e", decimals, size));
    if (xsd::round_to_floating(printed.data(), number.type == Type::float32) == size) break;
  }
  std::string_view rest = printed.data();
  std::string digits(take_until(rest, "e"));
  std::erase(digits, '.');
  const auto places = static_cast<std::size_t>(number_up_to(rest.substr(2), 1000));
  const bool is_small = rest[1] == '-';
  if (allows_exponent && (is_small ? places > 6 : places >= 6)) {
    const std::string_view fraction = digits.size() > 1 ? std::string_view(digits).substr(1) : "0";
    return concat({sign, digits.substr(0, 1), ".", fraction, is_small ? "E-" : "E", places});
  }
  if (is_small) return concat({sign, "0.", std::string(places - 1, '0'), digits});
  if (digits.size() > places + 1) {
    digits.insert(places + 1, ".");
  } else {
    digits.resize(places + 1, '0');
  }
  return concat({sign, digits});
}

}  // namespace rowtree::xpath
