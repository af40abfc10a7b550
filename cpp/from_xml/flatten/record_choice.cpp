#include "from_xml/flatten/record_choice.h"

#include <algorithm>
#include <string>
#include <tuple>

#include "base/utf8.h"

namespace rowtree::flatten {
namespace {

constexpr std::size_t kMostListBytes = 300;
constexpr std::size_t kMostContextPaths = 20;

/// The likes of xsi:schemaLocation describe the document, and are not its data.
std::uint64_t values_at(const Outline& outline, Id id) {
  const bool is_data = !outline[id].is_attribute || outline.uri_of(id) != "http://www.w3.org/2001/XMLSchema-instance";
  return is_data ? outline[id].value_count : 0;
}

/// For each path, whether a column that the user chose takes its values from outside the records.
std::vector<std::uint8_t> find_taken(const Outline& outline, const Roles& roles, const Layout& layout,
                                     const select::Prefixes& prefixes) {
  std::vector<std::uint8_t> taken(outline.size());
  const auto mark = [&](const select::ColumnPath& path) {
    if (!path.leaves_record()) return;
    Id start = path.is_absolute ? Outline::kDocument : roles.records.front();
    for (std::uint32_t level = 0; level < path.levels_up && start != kNone; ++level) start = outline[start].parent;
    if (start == kNone) return;
    for (const Id id : outline.follow({start}, path.steps, prefixes, roles.namespace_id)) taken[id] = 1;
  };
  for (const Column& column : layout.columns.all()) {
    if (!column.is_given) continue;
    mark(column.path);
    for (const select::ColumnPath& path : column.fallbacks) mark(path);
  }
  return taken;
}

/// The element that a context path would name to keep a value, or `kNone` if the records could not have all of it.
Id context_for(const Outline& outline, const Roles& roles, Id value) {
  if (value > roles.records.front() && !outline[value].is_attribute) return kNone;
  if (roles.of[value] == Role::ancestor) return kNone;
  Id top = value;
  while (roles.of[outline[top].parent] == Role::outside) top = outline[top].parent;
  if (outline[top].is_attribute) return outline[top].parent;
  return top < roles.records.front() && outline[top].most_per_parent == 1 ? top : kNone;
}

}  // namespace

std::vector<Id> rank_records(const Outline& outline) {
  outline.check_root();
  std::vector<Id> ranked;
  std::vector<std::uint64_t> held(outline.size());
  for (Id id = outline.size(); id-- > 1;) {
    held[outline[id].parent] += held[id] += values_at(outline, id);
    if (outline[id].most_per_parent > 1) ranked.push_back(id);
  }
  if (ranked.empty()) {
    // Of several files' roots, the most frequent.
    Id root = 1;
    for (Id id = outline[Outline::kDocument].first_child; id != kNone; id = outline[id].next_sibling) {
      if (outline[id].count > outline[root].count) root = id;
    }
    return {root};
  }
  // A heap sort is a fraction of `sort` in the wasm.
  std::ranges::partial_sort(ranked, ranked.end(), {},
                            [&](Id id) { return std::tuple(outline[id].depth, ~outline[id].count, id); });
  if (2 * held[ranked.front()] < held[Outline::kDocument]) {
    const auto fullest = std::ranges::max_element(ranked, {}, [&](Id id) { return held[id]; });
    std::rotate(ranked.begin(), fullest, fullest + 1);
  }
  // In a feed of one item, only the likes of its categories repeat.
  const Outline::Path& best = outline[ranked.front()];
  if (best.has_text && best.depth > 2 && std::ranges::count(ranked, best.parent) == 0) ranked.push_back(best.parent);
  return ranked;
}

void warn_of_left_out(const Outline& outline, const Roles& roles, const Layout& layout,
                      const select::Prefixes& prefixes, Diagnostics diagnostics) {
  const std::vector<std::uint8_t> taken = find_taken(outline, roles, layout, prefixes);
  std::uint64_t count = 0;
  std::uint64_t line = 0;
  std::string list;
  std::vector<Id> contexts;
  bool is_all_context = true;
  for (Id id = 1; id < outline.size(); ++id) {
    if (roles.of[id] > Role::ancestor || taken[id] != 0 || values_at(outline, id) == 0) continue;
    const Outline::Path& path = outline[id];
    if (count == 0) line = path.line;
    count += path.value_count;
    if (list.size() < kMostListBytes) {
      const std::string text =
          path.is_attribute ? concat({outline.path_to(path.parent), "/@", path.qualified.view()}) : outline.path_to(id);
      list += concat({list.empty() ? "" : ", ", utf8::prefix(text, kMostListBytes)});
    }
    const Id context = context_for(outline, roles, id);
    const bool is_known = std::ranges::count(contexts, context) > 0;
    if (context == kNone || (!is_known && contexts.size() == kMostContextPaths)) {
      is_all_context = false;
    } else if (!is_known) {
      contexts.push_back(context);
    }
  }
  if (count == 0) return;
  Value paths = Value::array();
  for (const select::ElementPath& path : layout.context_paths) paths.push(path.text);
  for (const Id context : contexts) paths.push(outline.path_to(context));
  std::vector<Remedy> remedies;
  if (!contexts.empty()) {
    remedies.emplace_back("contextPaths", paths,
                          is_all_context ? "adds them to each row" : "adds some of them to each row");
  }
  remedies.emplace_back("nodePath", "chooses another record");
  diagnostics.warn("XML_OUTSIDE_RECORDS", line,
                   {"left out ", counted(count, "value"), " outside the detected record ",
                    layout.record_paths.front().text, ", starting with ", list},
                   remedies);
}

}  // namespace rowtree::flatten
