#include "from_xml/flatten/discovery.h"

#include <algorithm>
#include <tuple>

#include "from_xml/flatten/column_finder.h"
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

}  // namespace

std::vector<Id> rank_records(const Outline& outline) {
  if (outline.size() == 1) {
    fail("XML_ROOT_IGNORED", {}, {"the root is ignored, and so the whole document"},
         {Remedy("ignorePaths", "must spare the root")});
  }
  std::vector<Id> ranked;
  for (Id id = 1; id < outline.size(); ++id) {
    if (outline[id].most_per_parent > 1) ranked.push_back(id);
  }
  if (ranked.empty()) return {outline[Outline::kDocument].first_child};
  // The shallowest first, and of those the most frequent. A heap sort is a fraction of `sort` in the wasm.
  const auto rank = [&](Id id) { return std::tuple(outline[id].depth, ~outline[id].count, id); };
  std::ranges::partial_sort(ranked, ranked.end(), {}, rank);
  // In a feed of one item, only the likes of its categories repeat.
  const Outline::Path& best = outline[ranked.front()];
  if (best.has_text && best.depth > 2) ranked.push_back(best.parent);
  return ranked;
}

Roles complete_layout(const Outline& outline, select::Prefixes& prefixes, Layout& layout, Diagnostics diagnostics) {
  if (layout.record_paths.empty()) {
    layout.record_paths.push_back(
        select::parse_element_path(outline.path_to(rank_records(outline).front()), "nodePath"));
    layout.is_record_detected = true;
  }
  Roles roles = assign_roles(outline, layout, diagnostics);
  if (!layout.has_given_columns && !layout.includes_record_name) warn_of_several_names(outline, roles, diagnostics);
  add_found_columns(outline, roles, prefixes, layout);
  if (layout.numbers_repeats || !layout.context_paths.empty()) {
    layout.columns = number_repeats(Repeats(outline, roles, prefixes, layout), layout);
  }
  return roles;
}

}  // namespace rowtree::flatten
