// Completes a layout from a document's outline: the record, the columns, and the numbers of repeats.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "base/context.h"
#include "from_xml/flatten/layout.h"
#include "base/name_table.h"
#include "from_xml/flatten/outline.h"

namespace rowtree::flatten {

/// Whether `left` makes a better record than `right`: it is shallower, or else more frequent.
bool is_better_record(const Outline::Node& left, const Outline::Node& right);
/// The best element among those that repeat, else the root. Fails if even the root is ignored.
Id detect_record(const Outline& outline);

/// An element's step in a path from the root.
std::string step_to(Outline& outline, Id element, const Value& options);
std::string path_to(Outline& outline, Id element, const Value& options);

/// Where each node of an outline lies, given a layout's paths.
enum class Role : std::uint8_t {
  outside,
  /// Outside, with a record somewhere below.
  ancestor,
  record,
  in_record,
  /// Picked by a context path. An attribute of an ancestor that is picked has this role too.
  context,
  in_context,
};

struct Survey {
  std::vector<Role> roles;
  /// The nodes whose role is `record`.
  std::vector<Id> records;
  /// What a bare step means outside the records: their namespace, if they share one.
  xml::NamespaceId namespace_id = xml::kNoNamespace;
};

/// Fills in what the options left open, and warns of a context path that matches nothing.
Survey complete_layout(Context& context, Outline& outline, Layout& layout);

}  // namespace rowtree::flatten
