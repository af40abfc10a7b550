// Visits what lies on a route through a record, in document order.
//
// Each stop is an instance of the route's last step or, where an element on the way lacks the next step, that
// element. So a value's place among the stops tells whose it is, which keeps joined columns aligned and gives an
// exploded row to an element that has nothing to explode.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "select/record.h"

namespace rowtree::select {

/// A set of a route's legs. Those past the 63rd share a bit.
using Legs = std::uint64_t;
constexpr Legs bit_of_leg(std::size_t leg) { return Legs{1} << std::min<std::size_t>(leg, 63); }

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
  /// Those at which an element has had a sibling so far.
  [[nodiscard]] Legs repeated_legs() const { return repeated_legs_; }
  /// How many legs this stop has reached, and how many of those the next stop shares with it.
  [[nodiscard]] std::size_t depth() const { return levels_.size(); }
  [[nodiscard]] std::size_t shared_depth() const;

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
  Legs repeated_legs_ = 0;
};

}  // namespace rowtree::select
