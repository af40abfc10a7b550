// Speed: hot
#include "select/walk.h"

#include <algorithm>
#include <cstdint>

namespace rowtree::select {
namespace {

/// The run of `sorted` whose `field` has the value.
std::span<const Instance> having(std::span<const Instance> sorted, std::uint32_t Instance::* field,
                                 std::uint32_t value) {
  return std::ranges::equal_range(sorted, value, {}, field);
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
  repeating_leg_ = 0;
  met_nested_repeats_ = false;
  levels_.clear();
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

void Walk::descend() {
  for (std::size_t level = levels_.size(); level < route_->legs.size(); ++level) {
    const Instances found = children(level);
    if (found.empty()) return;
    if (found.size() > 1) {
      if (repeating_leg_ == 0) repeating_leg_ = level;
      met_nested_repeats_ |= level != repeating_leg_;
    }
    levels_.push_back(found);
  }
}

Walk::Instances Walk::children(std::size_t level) const {
  const Route::Leg& leg = route_->legs[level];
  const Instances all = having(record_->instances(leg.list), &Instance::parent, levels_.back().front().number);
  if (leg.position > 0) return leg.position <= all.size() ? all.subspan(leg.position - 1, 1) : Instances();
  if (level >= pinned_legs_) return all;
  // Elements are compared, not steps, since `x`, `p:x` and `*` can all name the exploded one.
  const Instances pinned = having(all, &Instance::number, row_->levels_[level].front().number);
  if (!pinned.empty()) return pinned;
  // A condition on the exploded element asks about the row's own, unless the rows are those that meet another.
  const Route::Leg& exploded = row_->route_->legs[level];
  const bool is_about_row = leg.has_conditions && !exploded.has_conditions && leg.step == exploded.step &&
                            levels_.back().front().number == row_->levels_[level - 1].front().number;
  return is_about_row ? pinned : all;
}

}  // namespace rowtree::select
