#include "select/seen_paths.h"

#include <algorithm>
#include <cstddef>
#include <utility>

#include "base/hints.h"
#include "base/text.h"
#include "base/utf8.h"

namespace rowtree::select {
namespace {

constexpr std::size_t kMostEntries = 2000;
constexpr std::size_t kMostNameBytes = 200;
constexpr std::size_t kMostListed = 8;
constexpr std::size_t kMostListBytes = 800;
/// No more warnings of one code are shown.
constexpr std::size_t kMostLists = 100;
constexpr std::size_t kUnlike = 100;

/// From 0, for names that differ only in case and prefix, to `kUnlike`: the share of letters that need an edit.
std::size_t distance(const Step& wanted, std::string_view seen) {
  if (wanted.is_wildcard()) return 0;
  const std::string_view name = std::string_view(wanted.local).substr(0, kMostNameBytes);
  const std::size_t other_kind = wanted.is_attribute == seen.starts_with('@') ? 0 : 1;
  seen.remove_prefix(seen.find_last_of("@:}") + 1);
  std::vector<std::size_t> edits(seen.size() + 1);
  for (std::size_t at = 0; at < edits.size(); ++at) edits[at] = at;
  for (const char letter : name) {
    std::size_t diagonal = edits[0]++;
    for (std::size_t at = 1; at < edits.size(); ++at) {
      const std::size_t replacing = diagonal + (to_lower(letter) == to_lower(seen[at - 1]) ? 0 : 1);
      diagonal = std::exchange(edits[at], std::min({replacing, edits[at] + 1, edits[at - 1] + 1}));
    }
  }
  const std::size_t share = kUnlike * edits.back() / std::max({name.size(), seen.size(), std::size_t{1}});
  return 2 * share > kUnlike ? kUnlike : share + other_kind;
}

std::string_view local_of(std::string_view seen) { return seen.substr(seen.find_last_of("@:}") + 1); }

/// `phone2` is not a slip for `phone1`.
bool is_slip_for(const Step& wanted, std::string_view seen) {
  const auto stem = [](std::string_view name) { return name.substr(0, name.find_last_not_of("0123456789") + 1); };
  const std::string_view local = local_of(seen);
  return 3 * distance(wanted, seen) <= kUnlike && (local == wanted.local || stem(local) != stem(wanted.local));
}

/// `wanted`, with the name that was seen. A name that has no prefix to be written with gets `*`.
Step renamed(Step wanted, std::string_view seen) {
  if (wanted.is_wildcard()) return wanted;
  wanted.is_attribute = take(seen, '@');
  wanted.local = local_of(seen);
  wanted.prefix = seen.starts_with('{') ? "*" : seen.substr(0, seen.contains(':') ? seen.find(':') : 0);
  return wanted;
}

}  // namespace

bool is_slip_for(std::string_view wanted, std::string_view seen) {
  const std::size_t last_step = wanted.rfind('/') + 1;
  if (seen.rfind('/') + 1 != last_step ||
      lower_case(wanted.substr(0, last_step)) != lower_case(seen.substr(0, last_step)))
    return false;
  return is_slip_for(renamed({}, wanted.substr(last_step)), seen.substr(last_step, kMostNameBytes));
}

void SeenPaths::count(Id id) {
  if (id == kNone) return;
  Entry& entry = entries_[id];
  const std::uint64_t holder = entry.parent == kNone ? 1 : entries_[entry.parent].count;
  entry.repeats |= std::exchange(entry.last_holder, holder) == holder;
  ++entry.count;
}

ROWTREE_APART void SeenPaths::add(const xml::Reader& reader, bool is_record) {
  element_count_ += is_record || (!open_.empty() && entries_[open_.back()].record != kNone) ? 1 : 0;
  if (open_.size() + 1 < reader.depth()) return;
  open_.resize(reader.depth() - 1);
  const Id id = add_child(open_.empty() ? kNone : open_.back(), reader.name(), false, reader.namespaces());
  if (id == kNone) return;
  count(id);
  open_.push_back(id);
  if (is_record) entries_[id].record = id;
  for (const xml::Attribute& attribute : reader.attributes())
    count(add_child(id, attribute.name, true, reader.namespaces()));
}

Id SeenPaths::add_child(Id parent, const xml::Name& name, bool is_attribute, const xml::Namespaces& namespaces) {
  const NameTable::Key key{parent, std::uint64_t{name.namespace_id} << 1 | (is_attribute ? 1 : 0), name.qualified};
  const Id known = entries_.empty() ? kNone : names_.find_next(key.owner, key.variant, key.name);
  if (known != kNone) return known;
  if (entries_.size() == kMostEntries || name.qualified.size() > kMostNameBytes) {
    is_complete_ = false;
    return kNone;
  }
  Entry entry{
      .step = concat({is_attribute ? "@" : "", name.qualified}), .parent = parent, .namespace_id = name.namespace_id};
  if (parent != kNone) entry.record = entries_[parent].record;
  // Such a name looks as if a bare step should match it.
  if (entry.record != kNone && name.prefix().empty() &&
      !is_own(name.namespace_id, entries_[entry.record].namespace_id)) {
    entry.step = concat({"{", utf8::prefix(namespaces.uri(name.namespace_id), kMostNameBytes), "}", entry.step});
  }
  entries_.push_back(std::move(entry));
  return names_.intern(key);
}

SeenPaths::Nearest SeenPaths::nearest(std::span<const Step> wanted, bool in_records) const {
  if (++list_count_ > kMostLists) return {.has_more = true};
  const bool wants_attribute = !wanted.empty() && wanted.back().is_attribute;
  const auto top_of = [&](Id id) { return in_records ? entries_[id].record : kNone; };
  // Steps are compared from the last one up, and that counts most. Then the shallower path is nearer.
  constexpr std::size_t kLastWeight = 3;
  std::vector<std::uint64_t> ranked;
  for (Id id = 0; id < entries_.size(); ++id) {
    if (in_records ? top_of(id) == kNone || top_of(id) == id : !wants_attribute && entries_[id].step[0] == '@')
      continue;
    std::uint64_t score = 0;
    Id at = id;
    for (auto step = wanted.rbegin(); step != wanted.rend(); ++step) {
      score += (at == id ? kLastWeight : 1) * (at == top_of(id) ? kUnlike : distance(*step, entries_[at].step));
      if (at != top_of(id)) at = entries_[at].parent;
    }
    for (at = id; at != top_of(id); at = entries_[at].parent) ++score;
    ranked.push_back(score << 32 | id);
  }
  Nearest nearest{.has_more = !is_complete_ || ranked.size() > kMostListed};
  while (!ranked.empty() && nearest.paths.size() < kMostListed) {
    const auto best = std::ranges::min_element(ranked);
    const auto id = static_cast<Id>(*best);
    ranked.erase(best);
    if (nearest.paths.empty())
      nearest.is_close = !wanted.empty() && 3 * distance(wanted.back(), entries_[id].step) <= kUnlike;
    nearest.paths.push_back(path_to(id, top_of(id)).substr(in_records ? 1 : 0));
  }
  return nearest;
}

std::string SeenPaths::path_to(Id id, Id top) const {
  std::string path;
  for (; id != top; id = entries_[id].parent) path = concat({"/", entries_[id].step, path});
  return path;
}

std::vector<std::vector<Step>> SeenPaths::respell(std::span<const Step> wanted, bool in_records) const {
  std::vector<std::vector<Step>> found;
  if (wanted.empty() || ++list_count_ > kMostLists) return found;
  const bool is_plain = std::ranges::all_of(
      wanted, [](const Step& step) { return step.conditions.empty() && step.index == 0 && !step.is_wildcard(); });
  for (Id id = 0; id < entries_.size(); ++id) {
    const Id top = in_records ? entries_[id].record : kNone;
    if (in_records && (top == kNone || top == id)) continue;
    std::vector<Step> steps(wanted.begin(), wanted.end());
    std::size_t left = steps.size();
    bool has_other_name = false;
    Id at = id;
    for (; left > 0 && at != top && is_slip_for(wanted[left - 1], entries_[at].step); at = entries_[at].parent) {
      const Step& step = wanted[--left];
      steps[left] = renamed(step, entries_[at].step);
      has_other_name |= steps[left].local != step.local || steps[left].is_attribute != step.is_attribute;
      if (step.at_any_depth) left = 0;
    }
    // A column's path may have been begun with the record's own name.
    const bool names_record = in_records && left == 1 && at == top && local_of(entries_[top].step) == wanted[0].local;
    if (left > 0 && !names_record) continue;
    const bool has_other_depth = in_records && (names_record || at != top);
    const bool has_other_prefix = steps.back().prefix != wanted.back().prefix;
    if (!has_other_name && !has_other_depth) {
      // It is there, and has failed a condition or lies out of reach.
      if (!is_plain || (!in_records && !has_other_prefix)) return {};
      // Its prefix is bound to another namespace.
      if (!has_other_prefix) steps.back().prefix = "*";
    }
    // The list is there, and is empty.
    if (steps.back().local == concat({wanted.back().local, "s"}) && !in_records) continue;
    if (names_record) steps.erase(steps.begin());
    for (; in_records && at != top; at = entries_[at].parent)
      steps.insert(steps.begin(), renamed({}, entries_[at].step));
    found.insert(has_other_depth ? found.end() : found.begin(), std::move(steps));
  }
  return found;
}

/// A few like elements among others, as the balances of a statement are, make no list unless they are most of it.
Id SeenPaths::fullest_list(bool is_expected_kind) const {
  constexpr std::uint64_t kLongList = 10;
  std::vector<std::uint64_t> held(entries_.size());
  std::vector<Id> child_kinds(entries_.size());
  std::uint64_t total = 0;
  for (std::size_t id = entries_.size(); id-- > 0;) {
    const Entry& entry = entries_[id];
    total += entry.count;
    held[id] += entry.count;
    if (entry.parent == kNone) continue;
    held[entry.parent] += held[id];
    child_kinds[entry.parent] += entry.step.starts_with('@') ? 0 : 1;
  }
  Id fullest = kNone;
  for (Id id = 0; id < entries_.size() && !is_expected_kind; ++id) {
    const Entry& entry = entries_[id];
    if (!entry.repeats || (fullest != kNone && held[id] <= held[fullest])) continue;
    const bool is_alone = entry.parent == kNone || child_kinds[entry.parent] == 1;
    if (4 * held[id] >= 3 * total || (2 * held[id] >= total && is_alone) ||
        (3 * held[id] >= total && entry.count >= kLongList))
      fullest = id;
  }
  return fullest;
}

void SeenPaths::check_for_other_records(std::span<const ElementPath> paths, bool is_expected_kind,
                                        Diagnostics diagnostics) const {
  Id other = kNone;
  std::string text;
  for (const ElementPath& path : paths) {
    text += concat({text.empty() ? "" : ",", path.text});
    for (Id id = 0; id < entries_.size() && other == kNone; ++id) {
      const std::string& step = entries_[id].step;
      if (step.starts_with('@') || lower_case(local_of(step)) != lower_case(path.steps.back().local)) continue;
      // Its conditions have left out all records, as was asked.
      if (path.has_conditions() && local_of(step) == path.steps.back().local) return;
      other = id;
    }
  }
  if (other == kNone) other = fullest_list(is_expected_kind);
  if (other == kNone) return;
  std::string found = path_to(other, kNone);
  // A prefix may be bound to another namespace than the document's.
  if (const std::string& step = entries_[other].step;
      step == paths.front().steps.back().qualified() && step.contains(':'))
    found = concat({"//", local_of(step)});
  diagnostics.warn(
      "XML_OTHER_RECORDS", 0,
      {"no record matches ", excerpt(text), ", but the document has ", counted(entries_[other].count, "element"),
       " at ", found, "; paths seen: ", list(paths.front().steps)},
      {Remedy(paths.front().option, found, "reads those")});
}

bool SeenPaths::warn_of_misspelling(std::span<const ElementPath> paths, Id at, Diagnostics diagnostics) const {
  const std::vector<std::vector<Step>> found = respell(paths[at].steps, false);
  if (found.empty()) return false;
  std::string text;
  for (const Step& step : found.front())
    text += concat({step.at_any_depth ? "//" : "/", step.qualified(), step.conditions_text()});
  if (found.front().back().is_attribute) return false;
  Value all = Value::array();
  for (const ElementPath& path : paths) all.push(&path == &paths[at] ? text : path.text);
  diagnostics.warn("XML_PATH_MISSPELLED", 0,
                   {"the path ", excerpt(paths[at].text), " matched nothing, but the document has ", excerpt(text)},
                   {Remedy(paths[at].option, all, "names that")});
  return true;
}

std::string SeenPaths::joined(const Nearest& nearest) {
  std::string list;
  for (const std::string& path : nearest.paths) {
    if (list.size() > kMostListBytes) return concat({list, ", …"});
    list += concat({list.empty() ? "" : ", ", path});
  }
  if (nearest.has_more) list += list.empty() ? "…" : ", …";
  return list.empty() ? "none" : list;
}

void SeenPaths::warn_unmatched(std::span<const ElementPath> paths, const Matcher& matcher, Diagnostics diagnostics,
                               bool are_alternatives, Id first) const {
  bool has_match = false;
  for (Id at = 0; at < paths.size(); ++at) has_match |= matcher.has_matched(first + at);
  for (Id at = 0; at < paths.size(); ++at) {
    const ElementPath& path = paths[at];
    if (matcher.has_matched(first + at)) continue;
    if (are_alternatives && has_match) {
      diagnostics.note("XML_PATH_UNMATCHED", 0, {"the alternative ", excerpt(path.text), " matched nothing"});
      continue;
    }
    if (!are_alternatives && warn_of_misspelling(paths, at, diagnostics)) continue;
    const Nearest seen = nearest(path.steps, false);
    const bool has_conditions = path.has_conditions();
    Error warning =
        make_error("XML_PATH_UNMATCHED", {},
                   {"has the path ", excerpt(path.text), ", which matched nothing",
                    has_conditions ? ", perhaps because of its conditions" : "", "; paths seen: ", joined(seen)});
    warning.subject = path.option;
    if (seen.is_close && paths.size() == 1 && !has_conditions)
      warning.remedies.emplace_back(path.option, seen.paths.front(), "is the nearest");
    diagnostics.warn(warning);
  }
}

}  // namespace rowtree::select
