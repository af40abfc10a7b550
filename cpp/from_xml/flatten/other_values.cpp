#include "from_xml/flatten/other_values.h"

#include <algorithm>
#include <string>
#include <utility>

#include "base/utf8.h"
#include "from_xml/flatten/record_choice.h"

namespace rowtree::flatten {
namespace {

constexpr std::size_t kMostListBytes = 300;

void add_to_list(std::string& list, std::string_view path) {
  if (list.size() < kMostListBytes) list += concat({list.empty() ? "" : ", ", utf8::prefix(path, kMostListBytes)});
}

/// Within each root, a bare step means the namespace of its first record, or else its own.
std::vector<xml::NamespaceId> find_outer_namespaces(const Outline& outline, const Roles& roles) {
  std::vector<xml::NamespaceId> own(outline.size(), select::kAnyNamespace);
  for (Id id = outline.size(); id-- > 1;) {
    if (roles.of[id] == Role::record) own[id] = outline[id].namespace_id;
    if (own[id] != select::kAnyNamespace) own[outline[id].parent] = own[id];
  }
  for (Id id = 1; id < outline.size(); ++id) {
    if (outline[id].depth > 1) own[id] = own[outline[id].parent];
    if (own[id] == select::kAnyNamespace) own[id] = outline[id].namespace_id;
  }
  return own;
}

bool has_late_values(const Outline& outline, const Roles& roles, Id ancestor) {
  std::uint64_t holders_of_rows = 0;
  std::uint64_t earlier = 0;
  for (Id id = outline[ancestor].first_child; id != kNone; id = outline[id].next_sibling) {
    if (roles.of[id] == Role::record || roles.of[id] == Role::ancestor) holders_of_rows |= Outline::bit_of(id);
    if (roles.of[id] == Role::outside) earlier |= outline[id].earlier_siblings;
  }
  return outline[ancestor].has_text || (earlier & holders_of_rows) != 0;
}

}  // namespace

std::vector<Ancestor> find_ancestors(const Outline& outline, const Layout& layout, Roles& roles) {
  const std::vector<std::uint8_t> describes = find_descriptions(outline);
  for (Id id = 1; id < outline.size(); ++id) {
    const Outline::Path& path = outline[id];
    if (roles.of[id] != Role::outside) continue;
    const Role above = roles.of[path.parent];
    // The elements in mixed content are part of its one value.
    const bool is_in_prose = above == Role::outside && !path.is_attribute && outline.is_prose(path.parent);
    if (describes[id] != 0 || above == Role::taken || is_in_prose) roles.of[id] = Role::taken;
    if (path.depth == 1) roles.of[id] = Role::ancestor;
  }
  roles.outer_namespaces = find_outer_namespaces(outline, roles);

  // Elements that meet different conditions are one at run time, and their order is not known.
  const bool has_conditions = std::ranges::any_of(layout.record_paths, &select::ElementPath::has_conditions);
  std::vector<Ancestor> ancestors;
  std::vector<Id> place_of(outline.size(), kNone);
  for (Id id = 1; id < outline.size(); ++id) {
    const Outline::Path& path = outline[id];
    if (roles.of[id] != Role::ancestor) continue;
    place_of[id] = static_cast<Id>(ancestors.size());
    ancestors.push_back({.parent = place_of[path.parent],
                         .qualified = std::string(path.qualified.view()),
                         .local_start = path.local_start,
                         .namespace_id = path.namespace_id,
                         .own_namespace = roles.outer_namespaces[id],
                         .is_late = has_conditions || has_late_values(outline, roles, id)});
  }
  for (const Id record : roles.records) {
    for (Id id = outline[record].parent; place_of[id] != kNone; id = outline[id].parent) {
      std::vector<std::uint32_t>& heights = ancestors[place_of[id]].heights;
      const std::uint32_t height = outline[record].depth - outline[id].depth;
      if (std::ranges::count(heights, height) == 0) heights.push_back(height);
    }
  }
  return ancestors;
}

std::vector<Id> follow_column(const Outline& outline, const Roles& roles, const select::Prefixes& prefixes,
                              const select::ColumnPath& path) {
  std::vector<Id> found;
  NameTable followed;
  const auto follow = [&](Id start, xml::NamespaceId own) {
    if (const Id count = followed.size(); followed.intern({start, own, {}}) != count) return;
    for (const Id id : outline.follow({start}, path.steps, prefixes, own)) found.push_back(id);
  };
  for (const Id record : roles.records) {
    Id start = path.is_absolute ? Outline::kDocument : record;
    for (std::uint32_t level = 0; level < path.levels_up && start != kNone; ++level) start = outline[start].parent;
    if (start != kNone) follow(start, outline[record].namespace_id);
  }
  for (Id root = outline[Outline::kDocument].first_child; root != kNone; root = outline[root].next_sibling) {
    if (path.is_absolute && !roles.outer_namespaces.empty()) follow(Outline::kDocument, roles.outer_namespaces[root]);
  }
  return found;
}

std::vector<std::uint8_t> find_placed(const Outline& outline, const Roles& roles, const Layout& layout,
                                      const select::Prefixes& prefixes) {
  std::vector<std::uint8_t> placed(outline.size());
  const auto mark = [&](const select::ColumnPath& path) {
    for (const Id id : follow_column(outline, roles, prefixes, path)) {
      // Of numbered columns, only the last shows that there is room for all.
      bool has_room = true;
      Id at = id;
      for (auto step = path.steps.rbegin(); step != path.steps.rend(); ++step, at = outline[at].parent)
        has_room &= step->index == 0 || step->index >= outline[at].most_per_parent || roles.of[at] == Role::ancestor;
      if (has_room) placed[id] = 1;
    }
  };
  for (const Column& column : layout.columns.all()) {
    if (!column.is_given || column.kind != Column::Kind::value) continue;
    mark(column.path);
    for (const select::ColumnPath& path : column.fallbacks) mark(path);
  }
  std::vector<std::uint8_t> is_in_prose(outline.size());
  for (Id id = 1; id < outline.size(); ++id) {
    const Id parent = outline[id].parent;
    const bool is_part =
        is_in_prose[parent] != 0 || (placed[parent] != 0 && !outline[id].is_attribute && outline.is_prose(parent));
    if (is_part) placed[id] = is_in_prose[id] = 1;
  }
  return placed;
}

void note_left_out(const Outline& outline, const Roles& roles, const Layout& layout, const select::Prefixes& prefixes,
                   Diagnostics diagnostics) {
  const std::vector<std::uint8_t> placed = find_placed(outline, roles, layout, prefixes);
  const std::vector<std::uint8_t> describes = find_descriptions(outline);
  std::uint64_t count = 0;
  std::uint64_t line = 0;
  std::string list;
  for (Id id = 1; id < outline.size(); ++id) {
    const Outline::Path& path = outline[id];
    const bool is_outside = roles.of[id] == Role::outside || roles.of[id] == Role::ancestor;
    if (!is_outside || placed[id] != 0 || describes[id] != 0 || path.value_count == 0) continue;
    if (count == 0) line = path.line;
    count += path.value_count;
    add_to_list(list, path.is_attribute ? concat({outline.path_to(path.parent), "/@", path.qualified.view()})
                                        : outline.path_to(id));
  }
  if (count == 0) return;
  diagnostics.warn(
      "XML_OUTSIDE_RECORDS", line,
      {"no column was chosen for ", counted(count, "value"), " outside the detected record ",
       layout.record_paths_text(), ", starting with ", list},
      {Remedy("outsideValues", true, "adds them to the rows"), Remedy("nodePath", "chooses another record")});
}

void warn_of_unplaced(const Outline& outline, const Columns& columns, Diagnostics diagnostics) {
  if (columns.all().empty()) return;
  std::string list;
  for (const Column& column : columns.all()) add_to_list(list, column.path.text());
  diagnostics.warn("XML_VALUES_LEFT_OUT", outline[columns.all().front().found_at].line,
                   {"the columns have no place for all values of ", list},
                   {Remedy("otherValues", "add", "gives them columns after the others"),
                    Remedy("otherValues", "skip", "leaves them out")});
}

void drop_invented_prefixes(const Outline& outline, Columns& columns) {
  NameMap headings;
  for (const Column& column : columns.all()) headings.try_emplace(std::string(column.heading), 0);
  for (Column& column : columns.all()) {
    if (!column.path.is_absolute || column.found_at == kNone || outline[column.found_at].is_json()) continue;
    select::ColumnPath shown = column.path;
    Id id = column.found_at;
    for (auto step = shown.steps.rbegin(); step != shown.steps.rend(); ++step, id = outline[id].parent) {
      if (outline[id].local_start == 0) step->prefix.clear();
    }
    if (headings.try_emplace(shown.text(), 0).second) column.heading = shown.text();
  }
}

}  // namespace rowtree::flatten
