// Decides the conditions of column paths, once a record is complete.
//
// A step with conditions gets a list of its own, of the instances that meet them, and so does each step below it. A
// route then reads those lists in place of the steps' own. Conditions that compare one path with many texts, as those
// of a pivot do, cost one look-up together.
#pragma once

#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

#include "select/record.h"

namespace rowtree::select {

class Conditions {
 public:
  explicit Conditions(Record& record) : record_(&record) {}

  /// `Record::add_route`, with conditions.
  Route add_route(std::span<const Step> path, Text text);
  /// Fills the lists.
  void apply() {
    for (const Group& group : groups_) apply(group);
  }

 private:
  struct Check {
    Condition condition;
    Route route;
  };
  /// Fills `list` with some instances of a step, and the lists below with what those hold.
  struct Filter {
    Id list = kNone;
    /// All conditions but the group's.
    std::vector<Check> checks;
    std::vector<Route::Leg> below;
    /// Another filter of its group with the same text.
    Id next = kNone;
  };
  /// The filters on one list whose first comparison has the same path.
  struct Group {
    Id step = kNone;
    Id list = kNone;
    /// No legs if they compare nothing.
    Route key;
    Id number = 0;
  };
  /// The numbers of an element and of all in it.
  struct Extent {
    std::uint32_t first = 0;
    std::uint32_t end = 0;
  };

  Id add_filter(const Route::Leg& leg, const Step& step);
  Id list_below(Id filter, Id step);
  Id& first_filter(Id group, std::string_view text);
  void apply(const Group& group);
  void offer(Id text, const Instance& instance, Extent extent);
  [[nodiscard]] std::span<const Instance> within(Id list, Extent extent) const;

  Record* record_;
  std::vector<Group> groups_;
  NameTable group_keys_;
  std::vector<Filter> filters_;
  NameTable filter_keys_;
  /// By group and text.
  std::vector<Id> first_filters_;
  NameTable texts_;
  /// For a view that points into a buffer, as names must.
  Buffer empty_{" "};
};

}  // namespace rowtree::select
