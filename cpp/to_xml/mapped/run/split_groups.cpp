#include "to_xml/mapped/run/split_groups.h"

namespace rowtree::mapped {

std::size_t SplitGroups::see(const Instance& instance, const Contents& contents, const Instance::Members& siblings,
                             const Buffer& records, Diagnostics diagnostics) {
  constexpr std::size_t kEntryBytes = 64;
  const Scope& scope = *instance.scope;
  if (scope.keys.empty()) return 0;
  const Slot& first = *scope.keys.front().slot;
  const std::string& path = scope.element->first_step().path;
  const Placement& placement = mapping_->grouping.of(*scope.element);
  const auto keyed_by = [&](const Value& columns) { return Value::object({{path, columns}}); };

  // What the rows of one parent have in common, such as an invoice's customer, is rarely meant to repeat.
  const bool is_shared =
      !placement.leads_to_rows && !placement.has_sums && mapping_->grouping.of(*scope.parent->element).leads_to_rows;
  if (is_shared && siblings.count == 2) {
    diagnostics.warn(
        "GENERATE_GROUP_SPLIT", instance.line,
        {path, " is written twice in one ",
         scope.parent->id == 1 ? "document" : scope.parent->element->first_step().path, ", as ",
         difference(*siblings.first, instance, contents, records)},
        {Remedy("keys", keyed_by(Value::array()), "makes that an error, or with columns says that it is meant")});
  }
  if (is_shared || scope.keys.size() < 2 || contents.values[first.id].empty()) return 0;
  key_.clear();
  mapping_->append_comparable(key_, first, contents.values[first.id]);
  const NameTable::Id number =
      firsts_.intern({.owner = instance.parent->number, .variant = scope.id, .name = key_.view()});
  if (number == instances_.size()) {
    instances_.push_back(&instance);
    return key_.size() + kEntryBytes;
  }
  const std::size_t column = first.link().column;
  const bool has_name = mapping_->columns[column].source == Column::Source::cell;
  const std::string_view effect = "says which rows belong together";
  diagnostics.warn(
      "GENERATE_GROUP_SPLIT", instance.line,
      {path, " is written twice for ", shown(contents.values[first.id]), ", as ",
       difference(*instances_[number], instance, contents, records)},
      {has_name ? Remedy("keys", keyed_by(mapping_->columns.field(column).name), effect) : Remedy("keys", effect)});
  return 0;
}

std::string SplitGroups::difference(const Instance& earlier, const Instance& later, const Contents& contents,
                                    const Buffer& records) {
  earlier_.unpack(*earlier.scope, records.data() + earlier.record);
  for (const Slot* slot : later.scope->values) {
    const PaddedView left = earlier_.values[slot->id];
    const PaddedView right = contents.values[slot->id];
    if (mapping_->same_value(*slot, left, right)) continue;
    return concat({mapping_->describe_column(*slot), " is ", shown(left), " on line ", earlier.line, " but ",
                   shown(right), " on line ", later.line});
  }
  return concat({"the rows on lines ", earlier.line, " and ", later.line, " differ"});
}

}  // namespace rowtree::mapped
