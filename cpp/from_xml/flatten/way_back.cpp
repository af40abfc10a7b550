// Speed: warm
#include "from_xml/flatten/way_back.h"

#include <string>
#include <utility>

#include "formats/csv/formula_guard.h"

namespace rowtree::flatten {
namespace {

/// More pairs of siblings than this have no one order.
constexpr Id kMostPairs = 1'000'000;

[[gnu::cold]] void warn(const Outline& outline, Id id, std::string_view loss, Diagnostics diagnostics,
                        Remedies remedies = {}) {
  const Outline::Path& path = outline[id];
  const std::string text =
      path.is_attribute ? concat({outline.path_to(path.parent), "/@", path.qualified.view()}) : outline.path_to(id);
  diagnostics.warn("XML_NO_WAY_BACK", path.line, {"the tables cannot give the same XML again: ", excerpt(text), loss},
                   remedies);
}

}  // namespace

void WayBack::start(Id element) {
  if (element >= notes_.size()) notes_.resize(element + 1);
  const Id previous = std::exchange(open_.back().last_child, element);
  if (previous != element && previous != kNone && notes_[element].previous != previous) add_follower(previous, element);
  open_.emplace_back();
  text_.clear();
}

void WayBack::check_for_guard(Id path, PaddedView value) {
  if (!csv::looks_guarded(value)) return;
  if (path >= notes_.size()) notes_.resize(path + 1);
  notes_[path].looks_guarded = true;
}

[[gnu::noinline]] void WayBack::add_follower(Id previous, Id element) {
  notes_[element].previous = previous;
  const Id count = pairs_.size();
  if (count < kMostPairs && pairs_.intern({previous, element, {}}) == count)
    notes_[previous].followers.push_back(element);
}

void WayBack::attribute(Id attribute, PaddedView value) {
  open_.back().is_filled |= !value.empty();
  if (is_guarded_) check_for_guard(attribute, value);
}

void WayBack::text(PaddedView text, bool is_blank) {
  open_.back().is_filled |= !is_blank;
  // Text after a child is indentation, or mixed content, which has its own warning.
  if (!is_guarded_ || open_.back().last_child != kNone || text_.size() > most_bytes_) return;
  text_.append(text);
}

void WayBack::end(Id element) {
  if (!text_.empty()) check_for_guard(element, text_.view());
  text_.clear();
  // An element that has a table comes back with its row.
  const bool is_filled = open_.back().is_filled || (*outline_)[element].most_per_parent > 1;
  open_.pop_back();
  open_.back().is_filled |= is_filled;
  notes_[element].filled_count += is_filled ? 1 : 0;
}

/// Every path, parents first, with siblings in an order that all elements agree with, if there is one.
[[gnu::cold]] std::vector<Id> WayBack::document_order(Diagnostics diagnostics) const {
  const Outline& outline = *outline_;
  std::vector<Id> waiting_for(outline.size());
  for (const Notes& notes : notes_) {
    for (const Id follower : notes.followers) ++waiting_for[follower];
  }
  std::vector<std::vector<Id>> children(outline.size());
  std::vector<std::uint8_t> is_mixed_up(outline.size());
  // Siblings that still wait in the second round wait for each other.
  for (const bool is_forced : {false, true}) {
    for (Id first = 1; first < outline.size(); ++first) {
      const Id parent = outline[first].parent;
      if (waiting_for[first] == kNone || (waiting_for[first] > 0 && !is_forced)) continue;
      if (is_forced && std::exchange(is_mixed_up[parent], 1) == 0 && !outline[parent].is_mixed) {
        warn(outline, parent, " has its children interleaved, or in varying order", diagnostics);
      }
      for (std::vector<Id> ready{first}; !ready.empty();) {
        const Id id = ready.back();
        ready.pop_back();
        waiting_for[id] = kNone;
        children[parent].push_back(id);
        if (id >= notes_.size()) continue;
        for (const Id follower : notes_[id].followers) {
          if (waiting_for[follower] == kNone) continue;
          if (--waiting_for[follower] == 0) ready.push_back(follower);
        }
      }
    }
  }
  std::vector<Id> order;
  for (std::vector<Id> next = children[Outline::kDocument]; !next.empty();) {
    const std::vector<Id>& below = children[order.emplace_back(next.back())];
    next.pop_back();
    for (auto child = below.rbegin(); child != below.rend(); ++child) next.push_back(*child);
  }
  return order;
}

[[gnu::cold]] Value WayBack::mapping(const RelatedTables& tables, Diagnostics diagnostics) const {
  const Outline& outline = *outline_;
  const Id root = tables.records.front();
  if (outline[root].count > 1 || outline[Outline::kDocument].first_child != root) return {};
  const auto name_of = [&](Id table) { return table == 0 ? std::string("main") : tables.names[table]; };
  std::vector<std::string> columns(outline.size());
  for (Id table = 0; table < tables.layouts.size(); ++table) {
    for (const Column& column : tables.layouts[table].columns.all()) {
      if (column.found_at != kNone) columns[column.found_at] = concat({name_of(table), ".", column.heading});
    }
  }

  select::Prefixes prefixes;
  const xml::NamespaceId unprefixed = outline[root].local_start == 0 ? outline[root].namespace_id : xml::kNoNamespace;
  const auto step_to = [&](Id id) {
    const xml::Name name = outline[id].name();
    const bool is_bare =
        name.namespace_id == xml::kNoNamespace || (name.namespace_id == unprefixed && !outline[id].is_attribute);
    return concat({outline[id].is_attribute ? "@" : "",
                   is_bare ? "" : prefixes.prefix_for(outline.uri_of(id), name.prefix()), is_bare ? "" : ":",
                   name.local()});
  };
  Value mapping = Value::object({{"root", step_to(root)}});
  Value links = Value::object();
  Value kept_empty = Value::array();
  std::vector<std::string> paths(outline.size());
  for (const Id id : document_order(diagnostics)) {
    const Outline::Path& path = outline[id];
    if (id != root) paths[id] = concat({paths[path.parent], path.parent == root ? "" : "/", step_to(id)});
    if (!columns[id].empty()) links.add(id == root ? "." : paths[id], columns[id]);
    if (id < notes_.size() && notes_[id].looks_guarded) {
      warn(outline, id, " has a ' that would be taken for the guard of a formula, and removed", diagnostics,
           {Remedy("format", "xlsx", "keeps it"), Remedy("escapeFormulas", false, "keeps it, and guards no cell")});
    }
    if (path.is_mixed) warn(outline, id, " has mixed content", diagnostics);
    if (!path.is_attribute && path.namespace_id == xml::kNoNamespace && unprefixed != xml::kNoNamespace) {
      warn(outline, id, " is in no namespace, under a root that has a default one", diagnostics);
    }
    const std::uint64_t filled_count = path.is_attribute ? path.value_count : notes_[id].filled_count;
    if (id == root || path.most_per_parent > 1 || filled_count == path.count) continue;
    if (path.count == outline[path.parent].count) {
      kept_empty.push(paths[id]);
    } else {
      warn(outline, id, " is empty in some places and missing in others", diagnostics);
    }
  }

  // An `_id` that no table refers to would be reported as a column that is not written.
  std::vector<std::uint8_t> is_parent(tables.layouts.size());
  for (Id table = 1; table < tables.layouts.size(); ++table) is_parent[tables.layouts[table].parent_table] = 1;
  const Value without_id = Value::object({{"_id", Value::object({{"import", false}})}});
  if (is_parent[0] == 0 && !links.keys().empty()) mapping.add("overrides", without_id);
  Value others = Value::object();
  for (Id table = 1; table < tables.layouts.size(); ++table) {
    Value other = Value::object({{"parent", name_of(tables.layouts[table].parent_table)},
                                 {"on", Value::object({{"_parent", "_id"}})},
                                 {"rowElement", paths[tables.records[table]]}});
    if (is_parent[table] == 0) other.add("overrides", without_id);
    others.add(tables.names[table], std::move(other));
  }
  Value namespaces = prefixes.bindings();
  if (unprefixed != xml::kNoNamespace) namespaces.add("", outline.uri_of(root));
  mapping.add("namespaces", std::move(namespaces)).add("links", std::move(links));
  // A record may look like a total or a note.
  mapping.add("findTable", false);
  return mapping.add("keepEmpty", std::move(kept_empty)).add("tables", std::move(others));
}

}  // namespace rowtree::flatten
