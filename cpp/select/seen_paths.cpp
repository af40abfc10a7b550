#include "select/seen_paths.h"

#include <cstddef>

#include "base/utf8.h"

namespace rowtree::select {
namespace {

constexpr std::size_t kMostEntries = 2000;
constexpr std::size_t kMostNameBytes = 200;
constexpr std::size_t kMostListBytes = 800;

}  // namespace

void SeenPaths::add(const xml::Reader& reader, bool is_record) {
  element_count_ += is_record || (!open_.empty() && entries_[open_.back()].record != kNone) ? 1 : 0;
  if (open_.size() + 1 < reader.depth()) return;
  open_.resize(reader.depth() - 1);
  const Id id = add_child(open_.empty() ? kNone : open_.back(), reader.name(), false, reader.namespaces());
  if (id == kNone) return;
  open_.push_back(id);
  if (is_record) entries_[id].record = id;
  if (entries_[id].record == kNone) return;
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
  if (parent != kNone) {
    entry.record = entries_[parent].record;
    entry.depth = entries_[parent].depth + 1;
  }
  // Such a name looks as if a bare step should match it.
  if (entry.record != kNone && name.prefix().empty() &&
      !is_own(name.namespace_id, entries_[entry.record].namespace_id)) {
    entry.step = concat({"{", utf8::prefix(namespaces.uri(name.namespace_id), kMostNameBytes), "}", entry.step});
  }
  entries_.push_back(std::move(entry));
  return names_.intern(key);
}

std::string SeenPaths::list(bool in_records) const {
  std::string list;
  for (std::uint32_t depth = 0; depth < entries_.size(); ++depth) {
    for (Id id = 0; id < entries_.size(); ++id) {
      const Entry& entry = entries_[id];
      if (entry.depth != depth || (in_records ? entry.record == kNone || entry.record == id : entry.step[0] == '@'))
        continue;
      if (list.size() > kMostListBytes) return concat({list, ", …"});
      std::string path;
      for (Id at = id; at != (in_records ? entry.record : kNone); at = entries_[at].parent) {
        path = concat({"/", entries_[at].step, path});
      }
      list += concat({list.empty() ? "" : ", ", std::string_view(path).substr(in_records ? 1 : 0)});
    }
  }
  if (list.empty() && is_complete_) return "none";
  return is_complete_ ? list : concat({list, ", …"});
}

void SeenPaths::warn_unmatched(std::span<const ElementPath> paths, const Matcher& matcher,
                               Diagnostics diagnostics) const {
  for (Id path = 0; path < paths.size(); ++path) {
    if (matcher.has_matched(path)) continue;
    Error warning =
        make_error("XML_PATH_UNMATCHED", {},
                   {"has the path ", excerpt(paths[path].text), ", which matched nothing; paths seen: ", list()});
    warning.subject = paths[path].option;
    diagnostics.warn(warning);
  }
}

}  // namespace rowtree::select
