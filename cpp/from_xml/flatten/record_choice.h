// Guesses which element is the record, and says what that guess cannot hold.
//
// 1. The record is the repeating element that holds the most values, together with the siblings that are like it.
// 2. A wrapper, which has nearly all its values in one list of items with several fields, gives way to those items.
// 3. The values outside the records become columns. If they need too many, the document holds several tables.
// 4. Otherwise, if the records hold only a small part of the values, the root is the one record.
//
// In JSON, the values of an object whose keys are data count as one more list.
#pragma once

#include <string>
#include <vector>

#include "from_xml/flatten/roles.h"

namespace rowtree::flatten {

struct RecordChoice {
  /// One path for each name.
  std::vector<std::string> paths;
  /// The elements that could be the record instead, the likeliest first.
  std::vector<Id> others;
  bool has_several_names = false;

  [[nodiscard]] std::string text() const;
};

/// The paths that the layout already has, as those of its columns, count before all else. Fails if even the root is
/// ignored.
RecordChoice choose_record(const Outline& outline, const Layout& layout);

/// For each path, whether it describes the document and is no part of its data: an inline schema, or where to find one.
std::vector<std::uint8_t> find_descriptions(const Outline& outline);

/// Whether the values outside the records need too many columns for one table.
bool holds_several_tables(const Outline& outline, const Roles& roles);
/// The loss that follows from that.
void warn_of_several_tables(const Outline& outline, const Roles& roles, const Layout& layout, Diagnostics diagnostics);

}  // namespace rowtree::flatten
