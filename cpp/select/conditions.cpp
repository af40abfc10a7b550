// Speed: warm
#include "select/conditions.h"

#include <algorithm>
#include <utility>

#include "base/hints.h"

namespace rowtree::select {

ROWTREE_COLD Route Conditions::add_route(std::span<const Step> path, Text text) {
  Route route = record_->add_route(path, text);
  Id filter = kNone;
  for (std::size_t at = 0; at < path.size(); ++at) {
    Route::Leg& leg = route.legs[at + 1];
    if (filter != kNone) leg.list = list_below(filter, leg.step);
    leg.has_conditions = !path[at].conditions.empty();
    if (!leg.has_conditions) continue;
    filter = add_filter(leg, path[at]);
    leg.list = filters_[filter].list;
  }
  route.last_list = route.legs.back().list;
  return route;
}

ROWTREE_COLD Id Conditions::list_below(Id filter, Id step) {
  std::vector<Route::Leg>& below = filters_[filter].below;
  const auto known = std::ranges::find(below, step, &Route::Leg::step);
  return known != below.end() ? known->list : below.emplace_back(step, record_->add_list()).list;
}

ROWTREE_COLD Id Conditions::add_filter(const Route::Leg& leg, const Step& step) {
  const Id id = filter_keys_.intern({leg.list, 0, Buffer(step.conditions_text()).view()});
  if (id < filters_.size()) return id;
  Filter filter{.list = record_->add_list()};
  Group group{.step = leg.step, .list = leg.list};
  std::string_view text;
  for (const Condition& condition : step.conditions) {
    const Text wanted = condition.test == Condition::Test::exists ? Text::none : Text::tested;
    Route route = record_->add_route(condition.steps, wanted, leg.step);
    if (condition.test == Condition::Test::equals && group.key.legs.empty()) {
      group.key = std::move(route);
      text = condition.value;
    } else {
      filter.checks.push_back({.condition = condition, .route = std::move(route)});
    }
  }
  group.number = group_keys_.intern({leg.list, group.key.last_list, {}});
  filter.next = std::exchange(first_filter(group.number, text), id);
  if (group.number == groups_.size()) groups_.push_back(std::move(group));
  filters_.push_back(std::move(filter));
  return id;
}

ROWTREE_COLD Id& Conditions::first_filter(Id group, std::string_view text) {
  const Id id = texts_.intern({group, 0, Buffer(text).view()});
  if (id == first_filters_.size()) first_filters_.push_back(kNone);
  return first_filters_[id];
}

std::span<const Instance> Conditions::within(Id list, Extent extent) const {
  const std::span<const Instance> all = record_->instances(list);
  const auto first = std::ranges::lower_bound(all, extent.first, {}, &Instance::number);
  auto end = first;
  while (end != all.end() && end->number < extent.end) ++end;
  return {first, end};
}

void Conditions::apply(const Group& group) {
  const std::span<const Instance> siblings = record_->instances(group.step);
  auto next = siblings.begin();
  const PaddedView no_text = empty_.view().slice(0, 0);
  for (const Instance& instance : record_->instances(group.list)) {
    // The instances of one step do not nest, so what lies below this one comes before the next.
    while (next != siblings.end() && next->number <= instance.number) ++next;
    const Extent extent{.first = instance.number, .end = next == siblings.end() ? UINT32_MAX : next->number};
    if (group.key.legs.empty()) {
      offer(texts_.find_next(group.number, 0, no_text), instance, extent);
      continue;
    }
    for (const Instance& key : within(group.key.last_list, extent)) {
      const PaddedView text = record_->value(group.key, key);
      offer(texts_.find_next(group.number, 0, text.empty() ? no_text : text), instance, extent);
    }
  }
}

void Conditions::offer(Id text, const Instance& instance, Extent extent) {
  const auto passes = [&](const Check& check) {
    return std::ranges::any_of(within(check.route.last_list, extent), [&](const Instance& found) {
      return check.condition.accepts(record_->value(check.route, found));
    });
  };
  for (Id id = text == kNone ? kNone : first_filters_[text]; id != kNone; id = filters_[id].next) {
    const Filter& filter = filters_[id];
    const std::span<const Instance> taken = record_->instances(filter.list);
    if ((!taken.empty() && taken.back().number == instance.number) || !std::ranges::all_of(filter.checks, passes))
      continue;
    record_->add_to_list(filter.list) = instance;
    for (const Route::Leg& leg : filter.below) {
      for (const Instance& below : within(leg.step, extent)) record_->add_to_list(leg.list) = below;
    }
  }
}

}  // namespace rowtree::select
