#include "select/seen_paths.h"

#include <algorithm>
#include <cstddef>
#include <utility>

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
  const std::size_t share = kUnlike * edits.back() / std::max(name.size(), seen.size());
  return 2 * share > kUnlike ? kUnlike : share + other_kind;
}

}  // namespace

[[gnu::noinline]] void SeenPaths::add(const xml::Reader& reader, bool is_record) {
  element_count_ += is_record || (!open_.empty() && entries_[open_.back()].record != kNone) ? 1 : 0;
  if (open_.size() + 1 < reader.depth()) return;
  open_.resize(reader.depth() - 1);
  const Id id = add_child(open_.empty() ? kNone : open_.back(), reader.name(), false, reader.namespaces());
  if (id == kNone) return;
  open_.push_back(id);
  if (is_record) entries_[id].record = id;
  for (const xml::Attribute& attribute : reader.attributes()) add_child(id, attribute.name, true, reader.namespaces());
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
    std::string path;
    for (Id at = id; at != top_of(id); at = entries_[at].parent) path = concat({"/", entries_[at].step, path});
    nearest.paths.push_back(path.substr(in_records ? 1 : 0));
  }
  return nearest;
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
