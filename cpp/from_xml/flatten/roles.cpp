#include "from_xml/flatten/roles.h"

#include <span>
#include <utility>

namespace rowtree::flatten {
namespace {

/// Replays the outline as a document, without the records known so far, and returns the elements that are picked.
std::vector<Id> find_picked(const Outline& outline, const Roles& roles, select::Matcher& matcher) {
  std::vector<Id> picked;
  Id parent = Outline::kDocument;
  Id id = outline[parent].first_child;
  while (id != kNone || parent != Outline::kDocument) {
    if (id == kNone) {
      matcher.leave();
      id = outline[parent].next_sibling;
      parent = outline[parent].parent;
    } else if (outline[id].is_attribute || roles.of[id] == Role::record) {
      id = outline[id].next_sibling;
    } else {
      if (!matcher.enter(outline[id].name(), outline[id].attributes).empty()) picked.push_back(id);
      parent = std::exchange(id, outline[id].first_child);
    }
  }
  return picked;
}

void mark_records(const Outline& outline, const Layout& layout, Roles& roles) {
  select::Matcher matcher(outline.document().prefixes(), outline.document().namespaces());
  for (const select::ElementPath& path : layout.record_paths) matcher.add(path.steps);
  for (const Id record : find_picked(outline, roles, matcher)) {
    Id above = outline[record].parent;
    while (above != kNone && roles.of[above] == Role::outside) above = outline[above].parent;
    const bool is_nested = above != kNone && roles.of[above] == Role::record;
    if (is_nested && layout.nested != Nested::rows) continue;
    for (Id id = outline[record].parent; id != above && !is_nested; id = outline[id].parent)
      roles.of[id] = Role::ancestor;
    roles.of[record] = Role::record;
    const bool is_shared = roles.records.empty() || roles.namespace_id == outline[record].namespace_id;
    roles.namespace_id = is_shared ? outline[record].namespace_id : xml::kNoNamespace;
    roles.records.push_back(record);
  }
}

/// The columns of the context must have them too, or they would take the elements that were not picked.
void mark_conditions(const Outline& outline, std::span<const select::ElementPath> paths, Roles& roles) {
  select::Matcher matcher = outline.document().matcher_of({});
  std::vector<select::Step> steps;
  for (const select::ElementPath& path : paths) {
    for (const select::Step& step : path.steps) {
      if (!step.conditions.empty()) matcher.add({&steps.emplace_back(step), 1});
    }
  }
  if (steps.empty()) return;
  roles.conditions.resize(outline.size());
  for (Id id = 1; id < outline.size(); ++id) {
    if (outline[id].is_attribute || roles.of[id] == Role::record || roles.of[id] == Role::in_record) continue;
    for (const select::Matcher::Pick& pick : matcher.enter(outline[id].name(), outline[id].attributes)) {
      for (const select::Condition& condition : steps[pick.path].conditions)
        roles.conditions[id].conditions.push_back(condition);
    }
    matcher.leave();
  }
}

void mark_context(const Outline& outline, std::span<const select::ElementPath> paths, Roles& roles,
                  Diagnostics diagnostics) {
  select::Matcher matcher = outline.document().matcher_of(paths);
  for (const Id picked : find_picked(outline, roles, matcher)) {
    if (roles.of[picked] != Role::ancestor) {
      roles.of[picked] = Role::context;
      continue;
    }
    for (Id id = outline[picked].first_child; id != kNone; id = outline[id].next_sibling) {
      if (outline[id].is_attribute) roles.of[id] = Role::context;
    }
  }
  if (matcher.all_matched()) return;
  select::SeenPaths seen;
  std::vector<Id> entries(outline.size(), kNone);
  for (Id id = 1; id < outline.size(); ++id) {
    const Id parent = outline[id].parent;
    if (outline[id].is_attribute || roles.of[id] == Role::record) continue;
    if (parent != Outline::kDocument && entries[parent] == kNone) continue;
    entries[id] = seen.add_child(entries[parent], outline[id].name(), false, outline.document().namespaces());
  }
  seen.warn_unmatched(paths, matcher, diagnostics);
}

}  // namespace

Roles assign_roles(const Outline& outline, const Layout& layout, Diagnostics diagnostics) {
  Roles roles{.of = std::vector<Role>(outline.size(), Role::outside)};
  mark_records(outline, layout, roles);
  mark_context(outline, layout.context_paths, roles, diagnostics);
  for (Id id = 1; id < outline.size(); ++id) {
    const Role above = roles.of[outline[id].parent];
    if ((above == Role::record || above == Role::in_record) && roles.of[id] != Role::record)
      roles.of[id] = Role::in_record;
    if ((above == Role::context || above == Role::in_context) && roles.of[id] != Role::context)
      roles.of[id] = Role::in_context;
  }
  mark_conditions(outline, layout.context_paths, roles);
  return roles;
}

}  // namespace rowtree::flatten
