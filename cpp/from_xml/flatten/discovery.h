// The first pass, which completes layouts: the record, the columns, the keys of pivots and the numbers of repeats.
#pragma once

#include <span>

#include "from_xml/flatten/pivot.h"
#include "from_xml/flatten/roles.h"

namespace rowtree::flatten {

class Discovery {
 public:
  /// `layouts` are those that will be completed.
  Discovery(select::Document& document, std::span<const Layout> layouts, const Limits& limits,
            bool is_sampling = false);

  [[nodiscard]] Outline& outline() { return outline_; }

  // These three are for when the outline is read.
  /// The record is left open, and no one table can hold all values.
  [[nodiscard]] bool holds_several_tables(const Layout& layout) const;
  /// Detects the record if need be, and finds all else that the user left open. Columns may add to `prefixes`.
  Roles complete(Layout& layout, select::Prefixes& prefixes, Diagnostics diagnostics);
  /// The same for nested objects, which get columns only for the values outside the records.
  Roles complete_for_objects(Layout& layout, select::Prefixes& prefixes, Diagnostics diagnostics) const;
  /// Of the latest layout, as `suggest_pivots` gives them.
  [[nodiscard]] const Value& likely_pivots() const { return likely_pivots_; }

 private:
  Roles find_records(Layout& layout, const select::Prefixes& prefixes, Diagnostics diagnostics) const;
  void add_outside_columns(Layout& layout, Roles& roles, select::Prefixes& prefixes, Columns& columns,
                           Diagnostics diagnostics) const;
  void finish_columns(Layout& layout, const Roles& roles, const select::Prefixes& prefixes) const;

  Outline outline_;
  PivotKeys keys_;
  Value likely_pivots_;
};

}  // namespace rowtree::flatten
