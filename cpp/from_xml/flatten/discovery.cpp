#include "from_xml/flatten/discovery.h"

#include <string>
#include <utility>
#include <vector>

#include "from_xml/flatten/column_finder.h"
#include "from_xml/flatten/record_choice.h"
#include "from_xml/flatten/repeats.h"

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

/// Each pivot's columns stand where its element's would have. A key that is taken or blank is headed by its path.
void merge(std::span<Column> found, std::span<Column> pivoted, Columns& columns) {
  NameMap headings;
  for (const std::span<Column> some : {columns.all(), found}) {
    for (const Column& column : some) headings.try_emplace(std::string(column.heading), 0);
  }
  std::vector<std::vector<Column*>> before(found.size() + 1);
  std::size_t place = 0;
  for (Column& column : pivoted) {
    if (&column == pivoted.data() || column.found_at != (&column - 1)->found_at) {
      place = 0;
      while (place < found.size() && found[place].found_at < column.found_at) ++place;
    }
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
    layout.record_paths.push_back(
        select::parse_element_path(outline_.path_to(rank_records(outline_).front()), "nodePath"));
    layout.is_record_detected = true;
  }
  Roles roles = assign_roles(outline_, layout, diagnostics);
  if (layout.is_record_detected) warn_of_left_out(outline_, roles, layout, prefixes, diagnostics);
  return roles;
}

Roles Discovery::complete(Layout& layout, select::Prefixes& prefixes, Diagnostics diagnostics) {
  Roles roles = find_records(layout, prefixes, diagnostics);
  Columns pivoted = pivot_columns(outline_, keys_, layout, prefixes, roles, diagnostics);
  Columns found(layout.columns.limits());
  if (!layout.has_given_columns) {
    if (!layout.includes_record_name) warn_of_several_names(outline_, roles, diagnostics);
    find_columns(outline_, roles, Wanted::values, prefixes, found);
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
  if (layout.numbers_repeats || !layout.context_paths.empty()) {
    layout.columns = number_repeats(Repeats(outline_, roles, prefixes, layout), layout);
  }
  return roles;
}

}  // namespace rowtree::flatten
