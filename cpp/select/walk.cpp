// Speed: hot
#include "select/walk.h"

#include <algorithm>
#include <cstdint>

#include "base/hints.h"

namespace rowtree::select {
namespace {

using Field = std::uint32_t Instance::*;

/// A binary search whose steps have no branch, since each would be mispredicted half the time.
ROWTREE_INLINE std::size_t count_below(std::span<const Instance> sorted, Field field, std::uint32_t value) {
  std::size_t count = 0;
  for (std::size_t left = sorted.size(); left > 0; left /= 2)
    count += sorted[count + (left - 1) / 2].*field < value ? (left + 1) / 2 : 0;
  return count;
}

/// The run of `sorted` whose `field` has the value. `place` is a guess of its start, and is set to its end.
ROWTREE_INLINE std::span<const Instance> having(std::span<const Instance> sorted, Field field, std::uint32_t value,
                                                std::size_t& place) {
  const bool is_start = place <= sorted.size() && (place == 0 || sorted[place - 1].*field < value) &&
                        (place == sorted.size() || sorted[place].*field >= value);
  if (!is_start) place = count_below(sorted, field, value);
  const std::span<const Instance> rest = sorted.subspan(place);
  if (rest.empty() || rest.front().*field != value) return {};
  const bool is_lone = rest.size() == 1 || rest[1].*field != value;
  const std::size_t size = is_lone ? 1 : count_below(rest, field, value + 1);
  place += size;
  return rest.first(size);
}

}  // namespace

void Walk::begin(const Record& record, const Route& route, const Walk* row) {
  record_ = &record;
  route_ = &route;
  row_ = row;
  pinned_legs_ = 0;
  // A position picks among all siblings, whichever of them the row stands for.
  const std::size_t shared_legs = row != nullptr ? std::min(row->levels_.size(), route.legs.size()) : 0;
  while (pinned_legs_ < shared_legs && route.legs[pinned_legs_].position == 0) ++pinned_legs_;
  repeated_legs_ = 0;
  levels_.clear();
  if (run_ends_.size() < route.legs.size()) run_ends_.resize(route.legs.size());
  levels_.push_back(record.instances(route.legs[0].list));
  descend();
}

bool Walk::advance() {
  while (!levels_.empty() && levels_.back().size() == 1) levels_.pop_back();
  if (levels_.empty()) return false;
  levels_.back() = levels_.back().subspan(1);
  descend();
  return true;
}

std::size_t Walk::shared_depth() const {
  std::size_t leg = levels_.size() - 1;
  while (leg > 0 && levels_[leg].size() == 1) --leg;
  return leg;
}

ROWTREE_APART void Walk::descend() {
  for (std::size_t level = levels_.size(); level < route_->legs.size(); ++level) {
    const Instances found = children(level);
    if (found.empty()) return;
    if (found.size() > 1) repeated_legs_ |= bit_of_leg(level);
    levels_.push_back(found);
  }
}

ROWTREE_INLINE Walk::Instances Walk::children(std::size_t level) {
  const Route::Leg& leg = route_->legs[level];
  const Instance& parent = levels_.back().front();
  const Instances all = having(record_->instances(leg.list), &Instance::parent, parent.number, run_ends_[level]);
  if (leg.position > 0) return leg.position <= all.size() ? all.subspan(leg.position - 1, 1) : Instances();
  if (level >= pinned_legs_) return all;
  // Elements are compared, not steps, since `x`, `p:x` and `*` can all name the exploded one.
  std::size_t place = 0;
  const Instances pinned = having(all, &Instance::number, row_->levels_[level].front().number, place);
  if (!pinned.empty()) return pinned;
  // A condition on the exploded element asks about the row's own, unless the rows are those that meet another.
  const Route::Leg& exploded = row_->route_->legs[level];
  const bool is_about_row = leg.has_conditions && !exploded.has_conditions && leg.step == exploded.step &&
                            parent.number == row_->levels_[level - 1].front().number;
  return is_about_row ? pinned : all;
}

}  // namespace rowtree::select
