// Names for columns, fields and elements that no two share.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <map>
#include <span>
#include <string>

namespace rowtree::table {

using NameMap = std::map<std::string, std::uint32_t, std::less<>>;

/// "Field3" for the column at index 2.
std::string name_by_position(std::size_t column);

/// Appends `_2`, `_3`… to repeats. A name that is as it was `written` has the first claim to itself.
void make_distinct(std::span<std::string> names, std::span<const std::string> written);

}  // namespace rowtree::table
