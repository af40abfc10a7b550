// Visits what lies on a route through a record, in document order.
//
// Each stop is an instance of the route's last step or, where an element on the way lacks the next step, that
// element. So a value's place among the stops tells whose it is, which keeps joined columns aligned and gives an
// exploded row to an element that has nothing to explode.
#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include "select/record.h"

namespace rowtree::select {

class Walk {
 public:
  /// Goes to the first stop; there always is one. Where the route runs along `row`'s, only the elements at which
  /// `row` stands are visited.
  void begin(const Record& record, const Route& route, const Walk* row = nullptr);
  /// False when there is no further stop.
  bool advance();

  /// Null when the stop falls short of the route's end.
  [[nodiscard]] const Instance* instance() const {
    return levels_.size() == route_->legs.size() ? &levels_.back().front() : nullptr;
  }
  /// An element has repeated inside another that repeats, so that a stop's place no longer tells whose it is.
  [[nodiscard]] bool met_nested_repeats() const { return met_nested_repeats_; }

 private:
  using Instances = std::span<const Instance>;

  void descend();
  [[nodiscard]] Instances children(std::size_t level);

  const Record* record_ = nullptr;
  const Route* route_ = nullptr;
  const Walk* row_ = nullptr;
  /// For each leg reached, the current instance and its later siblings.
  std::vector<Instances> levels_;
  /// For each leg, where its latest siblings end in its list. The next parent's children mostly start there.
  std::vector<std::size_t> run_ends_;
  /// How many legs, from the first, follow `row_`.
  std::size_t pinned_legs_ = 0;
  /// The outermost leg that has repeated, or 0.
  std::size_t repeating_leg_ = 0;
  bool met_nested_repeats_ = false;
};

}  // namespace rowtree::select
