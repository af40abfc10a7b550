// Speed: warm
#include "from_xml/flatten/pivot.h"

#include <algorithm>
#include <utility>

#include "base/hints.h"
#include "base/text.h"

namespace rowtree::flatten {
namespace {

ROWTREE_COLD Column column_for(const Pivot& pivot, const std::string& key, Id element) {
  Column column{.heading = key, .path = pivot.path, .found_at = element};
  column.path.steps.back().conditions.push_back(
      {.steps = pivot.key.steps, .test = select::Condition::Test::equals, .value = key});
  for (const select::Step& step : pivot.value.steps) column.path.steps.push_back(step);
  return column;
}

/// Marks the elements with all in them as taken, unless they have values that are neither a key nor its value.
ROWTREE_COLD void take(const Outline& outline, const Pivot& pivot, const std::vector<Id>& elements,
                       const std::vector<Id>& keys, const std::vector<Id>& values, Roles& roles,
                       Diagnostics diagnostics) {
  // Text that lies in a key or a value is part of it.
  enum : std::uint8_t { kOutside, kInside, kUsed };
  std::vector<std::uint8_t> places(outline.size(), kOutside);
  std::uint64_t element_count = 0;
  std::uint64_t key_count = 0;
  for (const Id id : elements) {
    places[id] = kInside;
    element_count += outline[id].count;
  }
  for (const Id id : keys) {
    places[id] = kUsed;
    key_count += outline[id].count;
  }
  for (const Id id : values) places[id] = kUsed;
  bool is_whole = true;
  const auto warn = [&](Id id, Pieces what) {
    if (!std::exchange(is_whole, false)) return;
    diagnostics.warn("XML_PIVOT_LEFT_OUT", outline[id].line,
                     {"the pivot of ", excerpt(pivot.path.text()), " has no place for ", concat(what),
                      ", so the element keeps its own columns too"},
                     {Remedy("explode", pivot.path.text(), "gives each a row, in place of the pivot")});
  };
  if (key_count < element_count)
    warn(elements.front(), {counted(element_count - key_count, "element"), " without a key"});
  for (Id id = 1; id < outline.size(); ++id) {
    const Outline::Path& path = outline[id];
    if (places[id] == kOutside && places[path.parent] != kOutside)
      places[id] = path.is_attribute ? std::uint8_t{kInside} : places[path.parent];
    if (places[id] != kInside || path.value_count == 0) continue;
    warn(id, {counted(path.value_count, "value"), " of ", path.is_attribute ? "@" : "", path.qualified.view()});
  }
  for (Id id = 1; id < outline.size() && is_whole; ++id) {
    if (places[id] != kOutside) roles.of[id] = Role::taken;
  }
}

bool names_keys(std::string_view name) {
  const std::string lower = lower_case(name);
  return lower == "k" || lower.ends_with("key") || lower.ends_with("name") || lower.ends_with("type");
}

}  // namespace

ROWTREE_COLD void PivotKeys::look_for(const Pivot& pivot) {
  std::vector<select::Step>& ending = endings_.emplace_back(pivot.path.steps);
  for (const select::Step& step : pivot.key.steps) ending.push_back(step);
}

ROWTREE_COLD std::uint8_t PivotKeys::classify(Id path) {
  const auto ends_so = [&](const std::vector<select::Step>& ending) {
    Id id = path;
    for (auto step = ending.rbegin(); step != ending.rend(); ++step) {
      const Outline::Path& seen = (*outline_)[id];
      if (id == Outline::kDocument || seen.is_attribute != step->is_attribute) return false;
      if (!step->is_wildcard() && step->local != seen.name().local()) return false;
      id = seen.parent;
    }
    return true;
  };
  is_key_.resize(path + 1);
  return is_key_[path] = std::ranges::any_of(endings_, ends_so) ? 1 : 0;
}

void PivotKeys::start(Id element) {
  has_nested_key_ |= !open_.empty();
  if (!is_key(element)) return;
  latest_key_ = element;
  open_.push_back(text_.size());
}

void PivotKeys::attribute(Id attribute, PaddedView value) {
  if (is_key(attribute)) add(attribute, value.empty() ? text_.view().slice(0, 0) : value);
}

void PivotKeys::text(PaddedView text, bool /*is_blank*/) {
  if (open_.empty()) return;
  text_.append(text);
  check_size(text_.size());
}

void PivotKeys::end(Id element) {
  if (is_key_[element] == 0) return;
  add(element, text_.view().slice(open_.back(), text_.size() - open_.back()));
  open_.pop_back();
  if (open_.empty()) text_.clear();
}

void PivotKeys::add(Id path, PaddedView key) {
  if (!keys_.empty() && known_.find_next(path, 0, key) != kNone) return;
  if (keys_.size() >= limits_->max_columns) Columns(*limits_).refuse_count();
  latest_key_ = path;
  check_size(bytes_ += key.size());
  known_.intern({path, 0, key});
  keys_.push_back({.path = path, .text = std::string(key)});
}

void PivotKeys::check_size(std::size_t bytes) const {
  if (bytes <= limits_->max_record_bytes) return;
  fail("LIMIT_RECORD_BYTES", {.line = (*outline_)[latest_key_].line},
       {"the keys of the pivot take more than ", limits_->max_record_bytes, " bytes"},
       {Remedy("pivot", "can name a shorter key"), Remedy("maxRecordBytes", "raises the limit")});
}

ROWTREE_COLD Columns pivot_columns(const Outline& outline, const PivotKeys& keys, const Layout& layout,
                                   const select::Prefixes& prefixes, Roles& roles, Diagnostics diagnostics) {
  Columns columns(layout.columns.limits());
  for (const Pivot& pivot : layout.pivots) {
    const auto follow = [&](const std::vector<Id>& starts, const select::ColumnPath& path) {
      return outline.follow(starts, path.steps, prefixes, roles.namespace_id);
    };
    const std::vector<Id> elements = follow(roles.records, pivot.path);
    const std::vector<Id> key_paths = follow(elements, pivot.key);
    const std::vector<Id> values = follow(elements, pivot.value);
    if (key_paths.empty() || values.empty()) {
      if (roles.records.empty()) continue;
      const select::ColumnPath& missing = elements.empty() ? pivot.path : key_paths.empty() ? pivot.key : pivot.value;
      Error warning =
          make_error("XML_PATH_UNMATCHED", {},
                     {"has the path ", excerpt(missing.text()), ", which matched nothing in ",
                      elements.empty() ? "the records" : excerpt(pivot.path.text()), ", so nothing is pivoted"});
      warning.subject = "pivot";
      diagnostics.warn(warning);
      continue;
    }
    NameMap given;
    for (const PivotKeys::Key& key : keys.all()) {
      if (std::ranges::count(key_paths, key.path) == 0 || !given.try_emplace(std::string(key.text), 0).second) continue;
      columns.add(column_for(pivot, key.text, std::ranges::min(elements)));
    }
    if (!layout.has_given_columns || layout.checks_other_values())
      take(outline, pivot, elements, key_paths, values, roles, diagnostics);
  }
  return columns;
}

ROWTREE_COLD Value suggest_pivots(const Outline& outline, const Layout& layout) {
  Value pivots = Value::array();
  NameMap suggested;
  for (const Column& column : layout.columns.all()) {
    if (column.found_at == kNone || column.path.steps.size() < 2 || column.path.leaves_record()) continue;
    const Outline::Path& key = outline[column.found_at];
    const Outline::Path& element = outline[key.parent];
    if (element.most_per_parent < 2 || key.count != element.count || key.most_per_parent > 1) continue;
    if (!names_keys(key.name().local()) || key.name().local() != column.path.steps.back().local) continue;
    // A third value would make it a record of its own.
    std::string value = element.has_text ? "." : "";
    std::size_t members = element.has_text ? 1 : 0;
    for (Id id = element.first_child; id != kNone; id = outline[id].next_sibling, ++members) {
      const Outline::Path& member = outline[id];
      if (!has_word("v val value content", lower_case(member.name().local())) || member.first_child != kNone) continue;
      value = concat({member.is_attribute ? "@" : "", member.qualified.view()});
    }
    select::ColumnPath path = column.path;
    const select::ColumnPath key_path{.steps = {path.steps.back()}};
    path.steps.pop_back();
    const std::string text = path.text();
    if (members != 2 || value.empty() || text == layout.explode.text() ||
        !suggested.try_emplace(std::string(text), 0).second)
      continue;
    Value pivot = Value::object({{"path", text}, {"key", key_path.text()}});
    if (value != ".") pivot.add("value", value);
    pivots.push(std::move(pivot));
  }
  return pivots;
}

}  // namespace rowtree::flatten
