#include "from_xml/split/node_context.h"

#include <string_view>
#include <utility>

#include "base/json.h"

namespace rowtree::split {
namespace {

/// Writes entries, given in the order of their keys, as nested objects.
class TreeWriter {
 public:
  explicit TreeWriter(Buffer& out) : json_(out) { json_.open_object(); }

  void add(const ContextEntry& entry) {
    close_until(entry.keys);
    while (open_keys_.size() < entry.keys.size()) {
      const std::size_t from = open_keys_.size();
      open_keys_ = entry.keys.substr(0, entry.keys.find(kKeyEnd, from) + 1);
      const std::string_view key = open_keys_.substr(from, open_keys_.size() - from - 1);
      const bool is_taken =
          (key == "value" && !open_.back().value.empty()) || (key == "attributes" && !open_.back().attributes.empty());
      json_.key(concat({is_taken ? "./" : "", key})).open_object();
      open_.emplace_back();
    }
    open_.back() = entry;
    if (!entry.attributes.empty()) json_.key("attributes").raw(entry.attributes);
    if (!entry.value.empty()) json_.key("value").raw(entry.value);
  }

  void finish() {
    close_until("");
    json_.close_object();
  }

 private:
  void close_until(std::string_view keys) {
    for (; !keys.starts_with(open_keys_); open_.pop_back()) {
      open_keys_ = open_keys_.substr(0, open_keys_.rfind(kKeyEnd, open_keys_.size() - 2) + 1);
      json_.close_object();
    }
  }

  JsonWriter json_;
  std::string_view open_keys_;
  /// An empty one for an object that only leads to others.
  std::vector<ContextEntry> open_{{}};
};

}  // namespace

NodeContext::NodeContext(std::vector<select::ElementPath> paths, select::Document& document, const Limits& limits,
                         Budget& budget)
    : reader_(document.reader()),
      limits_(limits),
      paths_(std::move(paths)),
      matcher_(document.matcher_of(paths_)),
      values_(paths_.size(), limits, budget) {}

void NodeContext::start() {
  for (Picked& picked : open_) picked.capture.start(reader_);
  for (const select::Matcher::Pick& pick : matcher_.enter(reader_)) {
    open_.push_back({.path = pick.path,
                     .depth = reader_.depth(),
                     .capture = Capture(keys_of(paths_[pick.path]), reader_, limits_)});
  }
}

void NodeContext::text() {
  for (Picked& picked : open_) picked.capture.text(reader_);
}

void NodeContext::end() {
  const std::size_t depth = reader_.depth() + 1;
  matcher_.leave();
  for (; !open_.empty() && open_.back().depth == depth; open_.pop_back()) {
    if (open_.back().capture.is_too_large()) values_.refuse_size(reader_);
    hold(open_.back(), false);
  }
  for (Picked& picked : open_) picked.capture.end();
  values_.end_element(reader_, depth);
}

/// The path's steps, with the element's name in place of `*` wherever the step's level is certain.
std::string NodeContext::keys_of(const select::ElementPath& path) const {
  std::string keys;
  std::size_t level = reader_.depth();
  for (auto step = path.steps.rbegin(); step != path.steps.rend(); ++step) {
    const bool is_named = (step->is_wildcard() || step->prefix == "*") && level > 0;
    keys = concat({is_named ? std::string(reader_.open_name(level - 1)) : step->qualified(), step->conditions_text(),
                   kKeyEnd, keys});
    level = level == 0 || step->at_any_depth ? 0 : level - 1;
  }
  return keys;
}

void NodeContext::hold(Picked& picked, bool is_ancestor) {
  values_.hold(reader_, picked.depth, {.name = picked.capture.keys()},
               {.path = picked.path, .text = picked.capture.finish(is_ancestor), .is_of_group = true});
}

PaddedView NodeContext::for_node() {
  for (Picked& picked : open_) hold(picked, true);
  open_.clear();
  if (values_.begin_record(reader_)) write_json();
  return json_.view();
}

void NodeContext::write_json() {
  std::vector<ContextEntry> entries;
  NameMap entry_by_keys;
  NameMap given;
  for (select::ContextValues::Entry* held : values_.in_force(reader_)) {
    if (!given.try_emplace(std::string(held->first.name), 0).second) continue;
    values_.give(held->second);
    for (std::string_view rest = held->second.text.view(); !rest.empty();) {
      const auto index = static_cast<std::uint32_t>(entries.size());
      const auto slot =
          entry_by_keys.try_emplace(std::string(entries.emplace_back(ContextEntry::take(rest)).keys), index).first;
      // What a path names itself comes before what another path happens to contain.
      if (rest.empty()) slot->second = index;
    }
  }
  json_.clear();
  TreeWriter writer(json_);
  for (const auto& [keys, index] : entry_by_keys) writer.add(entries[index]);
  writer.finish();
}

void NodeContext::warn_unused(const select::SeenPaths& seen, bool has_nodes, Diagnostics diagnostics) const {
  seen.warn_unmatched(paths_, matcher_, diagnostics);
  for (select::Id path = 0; path < paths_.size() && has_nodes; ++path) {
    if (values_.use_of(path).was_given || !matcher_.has_matched(path)) continue;
    if (values_.use_of(path).was_late) {
      diagnostics.warn("XML_CONTEXT_LATE", 0,
                       {"no node got the context ", excerpt(paths_[path].text), ", which comes after the nodes"},
                       {Remedy("nodePath", paths_[path].text, "gives it in a run of its own")});
      continue;
    }
    diagnostics.warn("XML_CONTEXT_UNUSED", 0,
                     {"no node got the context ", excerpt(paths_[path].text),
                      ": it comes only inside them or in groups that have none"},
                     {Remedy("nodePath", paths_[path].text, "gives it in a run of its own")});
  }
}

}  // namespace rowtree::split
