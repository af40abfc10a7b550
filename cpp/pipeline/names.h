// Names for columns, fields and elements that no two share.
#pragma once

#include <cstddef>
#include <span>
#include <string>
#include <string_view>

#include "base/name_table.h"

namespace rowtree::table {

/// "Field3" for the column at index 2.
std::string name_by_position(std::size_t column);

/// Appends `_2`, `_3`… to repeats. A name that is as it was `written` has the first claim to itself.
/// The first `reserved` names are only claimed, never changed.
void make_distinct(std::span<std::string> names, std::span<const std::string> written, std::size_t reserved = 0);

/// Finds a name as it is, or else with letter case and outer spaces aside.
class NameIndex {
 public:
  explicit NameIndex(std::span<const std::string> names);

  /// Its place among the names, else `kNone`.
  [[nodiscard]] std::size_t find(std::string_view name) const;
  [[nodiscard]] bool empty() const { return places_.empty(); }

 private:
  NameMap places_;
};

}  // namespace rowtree::table
