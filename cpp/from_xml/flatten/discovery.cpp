#include "from_xml/flatten/discovery.h"

#include <algorithm>
#include <string>
#include <utility>
#include <vector>

#include "from_xml/flatten/column_finder.h"
#include "from_xml/flatten/other_values.h"
#include "from_xml/flatten/record_choice.h"
#include "from_xml/flatten/repeats.h"
#include "select/walk.h"

namespace rowtree::flatten {
namespace {

void warn_of_several_names(const Outline& outline, const Roles& roles, Diagnostics diagnostics) {
  for (const Id record : roles.records) {
    const std::string_view first = outline[roles.records.front()].name().local();
    const std::string_view other = outline[record].name().local();
    if (other == first) continue;
    diagnostics.warn("XML_RECORD_NAMES_DIFFER", 0,
                     {"the records have several names, such as ", excerpt(first), " and ", excerpt(other),
                      ", which no column shows"},
                     {Remedy("includeRecordName", true, "adds one")});
    return;
  }
}

bool has_column_below(const Layout& layout, const Column& column) {
  const std::string start = column.path.steps.empty() ? "" : column.path.text() + "/";
  return std::ranges::any_of(layout.columns.all(), [&](const Column& other) {
    return other.path.steps.size() > column.path.steps.size() + (other.path.is_attribute() ? 1 : 0) &&
           other.path.leaves_record() == column.path.leaves_record() && other.path.text().starts_with(start);
  });
}

/// Each pivot's columns stand where its element's would have. A key that is taken or blank is headed by its path.
void merge(std::span<Column> found, std::span<Column> pivoted, Columns& columns) {
  NameMap headings;
  for (const std::span<Column> some : {columns.all(), found}) {
    for (const Column& column : some) headings.try_emplace(std::string(column.heading), 0);
  }
  NameMap given_paths;
  for (const Column& column : columns.all()) given_paths.try_emplace(column.path.text(), 0);
  std::vector<std::vector<Column*>> before(found.size() + 1);
  std::size_t place = 0;
  for (Column& column : pivoted) {
    if (&column == pivoted.data() || column.found_at != (&column - 1)->found_at) {
      place = 0;
      while (place < found.size() && found[place].found_at < column.found_at) ++place;
    }
    if (given_paths.contains(column.path.text())) continue;
    const bool is_free = !column.heading.empty() && headings.try_emplace(std::string(column.heading), 0).second;
    if (!is_free) column.heading = column.path.text();
    before[place].push_back(&column);
  }
  for (std::size_t at = 0; at <= found.size(); ++at) {
    for (Column* column : before[at]) {
      column->found_at = kNone;
      columns.add(std::move(*column));
    }
    if (at < found.size()) columns.add(std::move(found[at]));
  }
}

}  // namespace

Discovery::Discovery(select::Document& document, std::span<const Layout> layouts, const Limits& limits,
                     bool is_sampling)
    : outline_(document, limits, is_sampling), keys_(outline_, limits) {
  for (const Layout& layout : layouts) {
    for (const select::ElementPath& path : layout.record_paths) outline_.tell_apart(path);
    for (const select::ElementPath& path : layout.context_paths) outline_.tell_apart(path);
    for (const Pivot& pivot : layout.pivots) keys_.look_for(pivot);
    if (!layout.pivots.empty()) outline_.set_watcher(keys_);
  }
}

Roles Discovery::find_records(Layout& layout, const select::Prefixes& prefixes, Diagnostics diagnostics) const {
  if (layout.record_paths.empty()) {
    const RecordChoice choice = choose_record(outline_, layout);
    for (const std::string& path : choice.paths)
      layout.record_paths.push_back(select::parse_element_path(path, "nodePath"));
    layout.is_record_detected = true;
    if (choice.has_several_names && !layout.has_given_columns && !std::exchange(layout.includes_record_name, true))
      layout.columns.add({.heading = std::string(kRecordNamePath), .kind = Column::Kind::record_name});
  }
  Roles roles = assign_roles(outline_, layout, diagnostics);
  if (layout.is_record_detected && !layout.takes_outside_values)
    note_left_out(outline_, roles, layout, prefixes, diagnostics);
  return roles;
}

bool Discovery::holds_several_tables(const Layout& layout) const {
  if (!layout.record_paths.empty() || !layout.takes_outside_values) return false;
  Layout tried = layout;
  Report unheard;
  return flatten::holds_several_tables(outline_,
                                       find_records(tried, outline_.document().prefixes(), Diagnostics(unheard)));
}

void Discovery::add_outside_columns(Layout& layout, Roles& roles, select::Prefixes& prefixes, Columns& columns,
                                    Diagnostics diagnostics) const {
  if (layout.has_given_columns && layout.other_values == OtherValues::skip) return;
  if (layout.other_values != OtherValues::stop && flatten::holds_several_tables(outline_, roles))
    return warn_of_several_tables(outline_, roles, layout, diagnostics);
  find_columns(outline_, roles, Wanted::outside, prefixes, columns);
}

/// Numbers the repeats, and tells each column what the outline knows of its values.
void Discovery::finish_columns(Layout& layout, const Roles& roles, const select::Prefixes& prefixes) const {
  for (Column& column : layout.columns.all()) {
    const bool is_typed = std::ranges::any_of(
        layout.typed_keys, [&](std::string_view key) { return key == column.heading || key == column.path.text(); });
    if (is_typed && !column.is_given) column.is_flag = false;
    if (column.is_given && column.text == select::Text::unless_taken) {
      for (const Id id : follow_column(outline_, roles, prefixes, column.path)) {
        if (!outline_[id].is_mixed || column.text == select::Text::mixed) continue;
        const bool is_stray =
            !outline_.is_prose(id) && (layout.checks_other_values() || has_column_below(layout, column));
        column.text = is_stray ? select::Text::stray : select::Text::mixed;
      }
    }
    if (column.text == select::Text::mixed && layout.mixed_content == select::Form::xml)
      column.text = select::Text::xml;
  }
  if (layout.numbers_repeats || !layout.context_paths.empty() || layout.takes_outside_values)
    layout.columns = number_repeats(Repeats(outline_, roles, prefixes, layout), layout);
  const Repeats repeats(outline_, roles, prefixes, layout);
  for (std::size_t at = 0; Column& column : layout.columns.all()) {
    for (std::size_t step = 0; step < column.path.steps.size(); ++step) {
      if (repeats.most(at, step) > 1) column.repeating_legs |= select::bit_of_leg(step + 1);
    }
    ++at;
  }
  if (layout.takes_outside_values) drop_invented_prefixes(outline_, layout.columns);
}

Roles Discovery::complete_for_objects(Layout& layout, select::Prefixes& prefixes, Diagnostics diagnostics) const {
  Roles roles = find_records(layout, prefixes, diagnostics);
  if (!layout.takes_outside_values) return roles;
  roles.marks_flags = layout.marks_flags;
  layout.ancestors = find_ancestors(outline_, layout, roles);
  add_outside_columns(layout, roles, prefixes, layout.columns, diagnostics);
  finish_columns(layout, roles, prefixes);
  return roles;
}

Roles Discovery::complete(Layout& layout, select::Prefixes& prefixes, Diagnostics diagnostics) {
  Roles roles = find_records(layout, prefixes, diagnostics);
  roles.marks_flags = layout.marks_flags;
  if (layout.takes_outside_values) {
    layout.ancestors = find_ancestors(outline_, layout, roles);
    const std::vector<std::uint8_t> describes = find_descriptions(outline_);
    for (Id id = 1; id < outline_.size() && !roles.records.empty() && describes[roles.records.front()] == 0; ++id) {
      if (describes[id] != 0) roles.of[id] = Role::taken;
    }
  }
  Columns pivoted = pivot_columns(outline_, keys_, layout, prefixes, roles, diagnostics);
  if (layout.has_given_columns && (layout.checks_other_values() || layout.takes_outside_values))
    roles.is_placed = find_placed(outline_, roles, layout, prefixes);
  Columns found(layout.columns.limits());
  if (!layout.has_given_columns && !layout.includes_record_name) warn_of_several_names(outline_, roles, diagnostics);
  if (!layout.has_given_columns || layout.checks_other_values())
    find_columns(outline_, roles, Wanted::values, prefixes, found);
  // The first record's name would mislead above the text of records with other names.
  const auto has_other_name = [&](Id id) {
    return outline_[id].name().local() != outline_[roles.records.front()].name().local();
  };
  for (Column& column : found.all()) {
    if (layout.is_record_detected && column.path.steps.empty() && std::ranges::any_of(roles.records, has_other_name))
      column.heading = outline_[roles.records.front()].is_json() ? "value" : ".";
  }
  Columns outside(layout.columns.limits());
  if (layout.takes_outside_values) add_outside_columns(layout, roles, prefixes, outside, diagnostics);
  if (layout.has_given_columns && layout.other_values == OtherValues::stop) {
    for (Column& column : outside.all()) found.add(std::move(column));
    warn_of_unplaced(outline_, found, diagnostics);
    found = outside = Columns(layout.columns.limits());
  }
  merge(found.all(), pivoted.all(), layout.columns);
  likely_pivots_ = suggest_pivots(outline_, layout);
  if (!likely_pivots_.items().empty() && layout.pivots.empty()) {
    const Value& first = likely_pivots_.items().front();
    diagnostics.warn("XML_KEYS_IN_VALUES", 0,
                     {"the repeated element ", excerpt(first["path"].text()), " seems to hold a field's name, in ",
                      first["key"].text(), ", and its value"},
                     {Remedy("pivot", likely_pivots_, "gives each name a column")});
  }
  if (!layout.context_paths.empty()) find_columns(outline_, roles, Wanted::context, prefixes, layout.columns);
  for (Column& column : outside.all()) layout.columns.add(std::move(column));
  finish_columns(layout, roles, prefixes);
  return roles;
}

}  // namespace rowtree::flatten
