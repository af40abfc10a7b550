#include "to_xml/mapped/run/split_groups.h"

#include <algorithm>

namespace rowtree::mapped {

std::size_t SplitGroups::see(Instance& instance, const RowChecker& row, const Instance::Members& siblings,
                             const Buffer& records, Diagnostics diagnostics) {
  constexpr std::size_t kEntryBytes = 64;
  const Scope& scope = *instance.scope;
  const bool needs_key = !scope.has_implied_keys || mapping_->grouping.of(*scope.element).leads_to_rows;
  const auto is_blank = [&](const Scope::Key& key) { return row.cells().texts()[key.source()].empty(); };
  instance.lacks_key = needs_key && !scope.keys.empty() && std::ranges::all_of(scope.keys, is_blank);
  // Where no row has a key, they are rightly one group.
  if (instance.lacks_key && siblings.first != nullptr) report_blank_key(instance, true, diagnostics);
  if (siblings.count == 2 && siblings.first->lacks_key) report_blank_key(*siblings.first, false, diagnostics);

  const Contents& contents = row.contents();
  if (scope.identity == nullptr || scope.keys.size() < 2 || contents.values[scope.identity->id].empty()) return 0;
  key_.clear();
  mapping_->append_comparable(key_, *scope.identity, contents.values[scope.identity->id]);
  const NameTable::Id number =
      firsts_.intern({.owner = instance.parent->number, .variant = scope.id, .name = key_.view()});
  if (number < instances_.size()) {
    report_split(*instances_[number], instance, contents, records, diagnostics);
    return 0;
  }
  instances_.push_back(&instance);
  return key_.size() + kEntryBytes;
}

void SplitGroups::report_blank_key(const Instance& instance, bool can_fill, Diagnostics diagnostics) const {
  const std::vector<std::size_t> columns = instance.scope->naming_columns();
  diagnostics.warn(
      "GENERATE_BLANK_KEY", instance.line,
      {mapping_->columns.describe(columns.front()), " is blank, so this row and all others like it share one ",
       instance.scope->element->first_step().path},
      can_fill ? mapping_->filling_down(columns) : std::vector<Remedy>());
}

void SplitGroups::report_split(const Instance& earlier, const Instance& later, const Contents& contents,
                               const Buffer& records, Diagnostics diagnostics) {
  const Scope& scope = *later.scope;
  const std::string& path = scope.element->first_step().path;
  earlier_.unpack(scope, records.data() + earlier.record);
  std::string difference = concat({"the rows on lines ", earlier.line, " and ", later.line, " differ"});
  for (const Slot* slot : scope.values) {
    const PaddedView left = earlier_.values[slot->id];
    const PaddedView right = contents.values[slot->id];
    if (mapping_->same_value(*slot, left, right)) continue;
    difference = concat({mapping_->describe_column(*slot), " is ", shown(left), " on line ", earlier.line, " but ",
                         shown(right), " on line ", later.line});
    break;
  }

  Value keys = Value::object();
  const auto add_key = [&](std::string_view element, std::string_view column) {
    Value columns = keys.has(element) ? keys[element] : Value::array();
    if (!column.empty()) columns.push(column);
    keys.set(element, std::move(columns));
  };
  for (const Rule& rule : mapping_->mapping.keys) add_key(rule.path, rule.text);
  bool are_cells = true;
  for (const Scope::Key& key : scope.keys) {
    are_cells &= mapping_->columns[key.source()].source == Column::Source::cell;
    add_key(path, mapping_->columns.field(key.source()).name);
  }
  diagnostics.warn(
      "GENERATE_GROUP_SPLIT", later.line,
      {shown(contents.values[scope.identity->id]), " makes more than one ", path, ", as ", difference},
      are_cells ? std::vector{Remedy("keys", keys, "says that these are meant to be several")} : std::vector<Remedy>());
}

}  // namespace rowtree::mapped
