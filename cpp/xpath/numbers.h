// Arithmetic and rounding (Functions and Operators, section 6). Integers and decimals are exact at any length.
#pragma once

#include <cstdint>
#include <string>

#include "base/decimal.h"
#include "xpath/arena.h"
#include "xpath/item.h"

namespace rowtree::xpath {

enum class Arithmetic : std::uint8_t { add, subtract, multiply, divide, divide_whole, remainder };
enum class Round : std::uint8_t { down, up, toward_zero, half_up, half_even };

/// Exact, also for a floating number, which must be finite.
Decimal decimal_of(const Item& number);
double double_of(const Item& number);
/// `type` is `integer` or `decimal`.
Item make_exact(Decimal value, Type type, Arena& arena);
bool is_nan(const Item& item);
/// The type to which two numbers are promoted.
Type common_type(Type left, Type right);
/// As `double_of`, but with no more precision than `type`.
double promoted(const Item& number, Type type);

Item calculate_numbers(Arithmetic operation, const Item& left, const Item& right, Arena& arena);
Item negated(const Item& number, Arena& arena);
Decimal rounded(Decimal value, Round mode, int decimals = 0);
Item rounded(const Item& number, Round mode, int decimals, Arena& arena);

/// With the fewest digits that give the same number again. XPath 1.0 never writes an exponent.
std::string floating_text(const Item& number, bool allows_exponent = true);

}  // namespace rowtree::xpath
