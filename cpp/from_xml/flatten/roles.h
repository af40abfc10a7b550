// Where each path of an outline lies, given a layout's paths to its records and its context.
#pragma once

#include <cstdint>
#include <vector>

#include "from_xml/flatten/outline.h"

namespace rowtree::flatten {

enum class Role : std::uint8_t {
  outside,
  /// Outside, with a record somewhere below.
  ancestor,
  record,
  in_record,
  /// Picked by a context path. An attribute of an ancestor that is picked has this role too.
  context,
  in_context,
  /// Its values go to a pivot's columns, or to another table.
  taken,
};

struct Roles {
  std::vector<Role> of;
  /// The paths whose role is `record`.
  std::vector<Id> records;
  /// By path, if context paths have any: the conditions of theirs that it meets, on a step of no name.
  std::vector<select::Step> conditions;
  /// Namesakes in the record's namespace and in none get columns of their own, each with a prefix.
  bool keeps_namesakes_apart = false;
  /// What a bare step means outside the records: their namespace, if they share one.
  xml::NamespaceId namespace_id = xml::kNoNamespace;
  /// By path, if the values outside the records are taken: the same within each root, since files may differ in it.
  std::vector<xml::NamespaceId> outer_namespaces;
  /// By path, if it is known: a given column has room for its values.
  std::vector<std::uint8_t> is_placed;
  /// Elements whose presence is all that they say get columns that show it.
  bool marks_flags = false;
};

/// Warns of a context path that matches nothing.
Roles assign_roles(const Outline& outline, const Layout& layout, Diagnostics diagnostics);

}  // namespace rowtree::flatten
