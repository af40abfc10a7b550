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

  /// Once the outline is read: detects the record if need be, and warns of what a detected one leaves out.
  Roles find_records(Layout& layout, const select::Prefixes& prefixes, Diagnostics diagnostics) const;
  /// The same, and then all else that the user left open. Columns may add to `prefixes`.
  Roles complete(Layout& layout, select::Prefixes& prefixes, Diagnostics diagnostics);
  /// Of the latest layout, as `suggest_pivots` gives them.
  [[nodiscard]] const Value& likely_pivots() const { return likely_pivots_; }

 private:
  Outline outline_;
  PivotKeys keys_;
  Value likely_pivots_;
};

}  // namespace rowtree::flatten
