// Tables that together hold whole documents: one for the root, and one for each element that repeats. Each value has
// one cell. Helper columns say what values cannot: `_order` where siblings vary in it, and `_empty` where an element or
// attribute is empty here and missing there.
#pragma once

#include <string>
#include <vector>

#include "from_xml/related/sibling_order.h"

namespace rowtree::related {

inline constexpr std::string_view kIdColumn = "_id";
inline constexpr std::string_view kParentColumn = "_parent";

struct Table {
  std::string name;
  Node record = kNone;
  /// `kNone` for that of a root.
  Id parent = kNone;
  /// `_id` comes first, and then any `_parent`.
  flatten::Columns columns;
};

/// Where the values of one node go.
struct Route {
  /// `kNone` inside inner XML, and for text that does not occur.
  Id table = kNone;
  /// Columns of that table, or `kNone`. A `marker` is true where the node is there, and holds nothing.
  Id value = kNone;
  Id marker = kNone;
  Id order = kNone;
  bool is_record = false;
  /// The value is its inner XML.
  bool is_xml = false;
  /// It is always empty, so that its own column is the `marker`, and is true wherever it is there.
  bool is_flag = false;
  /// Every parent has it, and in some it is empty.
  bool is_kept_empty = false;
  bool has_elements = false;
  /// The default namespace differs among its elements, so that inner XML has to state it.
  bool default_varies = false;
};

struct Plan {
  /// In order of first appearance, and so each after its parent.
  std::vector<Table> tables;
  /// By node.
  std::vector<Route> routes;
  SiblingOrder order;
  /// The tables are of one XML document.
  bool is_reversible = false;
};

/// The columns may add to `prefixes`.
Plan plan_tables(const Outline& outline, const Survey& survey, const Limits& limits, select::Prefixes& prefixes);

/// As a `nodePath` would pick it.
std::string record_path(const Outline& outline, const Table& table);

}  // namespace rowtree::related
