// Comparison and arithmetic on two atomic values of any type (XPath 3.4 and 3.5, and its appendix B.2).
#pragma once

#include <cstdint>

#include "xpath/arena.h"
#include "xpath/item.h"
#include "xpath/numbers.h"

namespace rowtree::xpath {

enum class Comparison : std::uint8_t { equal, unequal, less, less_or_equal, greater, greater_or_equal };

/// As `eq` and `lt`: an untyped value is a string.
bool compare_values(Comparison comparison, const Item& left, const Item& right);
/// As `=` and `<`: an untyped value takes the other's type. `is_compatible` asks for the rules of XPath 1.0.
bool compare_generally(Comparison comparison, const Item& left, const Item& right, bool is_compatible, Arena& arena);
/// As `eq`, but false where that would fail.
bool is_same_value(const Item& left, const Item& right);

/// An untyped value is a double.
Item calculate(Arithmetic operation, Item left, Item right, Arena& arena);
/// The effective boolean value.
bool truth_of(Items items);

}  // namespace rowtree::xpath
