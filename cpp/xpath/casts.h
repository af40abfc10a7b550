// Turns one atomic type into another (Functions and Operators, section 17).
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "xpath/arena.h"
#include "xpath/item.h"

namespace rowtree::xpath {

/// Nothing if the value or its type does not allow it.
std::optional<Item> try_cast(const Item& value, AtomicType target, Arena& arena);
Item cast(const Item& value, AtomicType target, Arena& arena);

/// The string value of any item.
std::string_view text_of(const Item& item, Arena& arena);
/// As `fn:number`: NaN where a cast would fail.
double number_of(const Item& value, Arena& arena);
/// For a message: `the xs:decimal 1.5`, `"abc"`, `<Amount>`.
std::string describe(const Item& item);

}  // namespace rowtree::xpath
