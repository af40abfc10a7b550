#include "from_xml/split/node_context.h"

#include <algorithm>
#include <string_view>
#include <utility>

namespace rowtree::split {
namespace {

constexpr const char* kOption = "contextPaths";

/// Writes entries, given in the order of their keys, as nested objects.
class TreeWriter {
 public:
  explicit TreeWriter(Buffer& out) : out_(out) { out_.push('{'); }

  void add(const ContextEntry& entry) {
    close_until(entry.keys);
    while (open_keys_.size() < entry.keys.size()) {
      const std::size_t from = open_keys_.size();
      open_keys_ = std::string_view(entry.keys).substr(0, entry.keys.find(' ', from) + 1);
      const std::string_view key = open_keys_.substr(from, open_keys_.size() - from - 1);
      const ContextEntry* const parent = open_.back();
      const bool is_taken = parent != nullptr && ((key == "value" && !parent->value.empty()) ||
                                                  (key == "attributes" && !parent->attributes.empty()));
      write_member(concat({is_taken ? "./" : "", key}), "{");
      open_.push_back(nullptr);
    }
    open_.back() = &entry;
    if (!entry.attributes.empty()) write_member("attributes", entry.attributes);
    if (!entry.value.empty()) write_member("value", entry.value);
  }

  void finish() {
    close_until("");
    out_.push('}');
  }

 private:
  void close_until(std::string_view keys) {
    for (; !keys.starts_with(open_keys_); open_.pop_back()) {
      open_keys_ = open_keys_.substr(0, open_keys_.rfind(' ', open_keys_.size() - 2) + 1);
      out_.push('}');
    }
  }

  /// Names need no escaping.
  void write_member(std::string_view key, std::string_view json) {
    out_.append(concat({out_.view().back() == '{' ? "\"" : ",\"", key, "\":"}));
    out_.append(json);
  }

  Buffer& out_;
  std::string_view open_keys_;
  /// Null for an object that only leads to others.
  std::vector<const ContextEntry*> open_{nullptr};
};

[[noreturn]] void fail_too_large(const Position& position, const Limits& limits) {
  fail("LIMIT_RECORD_BYTES", position,
       {"the context is larger than `maxRecordBytes` (", limits.max_record_bytes,
        ") or has more elements than `maxColumns` (", limits.max_columns, "); narrow `", kOption, "`"});
}

}  // namespace

NodeContext::NodeContext(const Context& context, xml::Reader& reader)
    : reader_(reader), limits_(context.limits), holders_(1) {
  // A matcher for each, since one path may lead into what another picks.
  for (const path::ElementPath& path : path::parse_element_paths(context.options, kOption)) {
    paths_.push_back({path::Matcher({path}, context.options["namespaces"], kOption), Capture(limits_)});
  }
}

bool NodeContext::all_matched() const {
  return std::ranges::all_of(paths_, [](const Path& path) { return path.matcher.all_matched(); });
}

bool NodeContext::includes_node() const {
  return std::ranges::any_of(paths_, [this](const Path& path) { return path.depth == reader_.depth(); });
}

void NodeContext::start() {
  holders_.emplace_back();
  for (Path& path : paths_) {
    if (path.matcher.enter(reader_.name(), reader_.namespaces())) {
      path.depth = reader_.depth();
      path.capture.begin(keys_of(path), reader_);
    } else if (path.depth != 0) {
      path.capture.start(reader_);
    }
  }
}

void NodeContext::text() {
  for (Path& path : paths_) {
    if (path.depth != 0) path.capture.text(reader_);
  }
}

void NodeContext::end() {
  const std::size_t depth = reader_.depth() + 1;
  for (Path& path : paths_) {
    path.matcher.leave();
    if (path.depth == 0) continue;
    path.capture.end();
    if (path.depth != depth) continue;
    if (path.capture.is_too_large()) fail_too_large(reader_.position(), limits_);
    hold(path, depth);
  }
  for (auto& [keys, held] : holders_.back()) {
    held_bytes_ -= held.bytes;
    is_json_stale_ = true;
    if (depth <= depth_with_nodes_) continue;
    held.came_from = reader_.name().qualified;
    put(depth - 1, std::move(held));
  }
  holders_.pop_back();
  depth_with_nodes_ = std::min(depth_with_nodes_, depth - 1);
}

void NodeContext::start_inside_node() {
  for (Path& path : paths_) path.matcher.enter(reader_.name(), reader_.namespaces());
}

void NodeContext::end_inside_node() {
  for (Path& path : paths_) path.matcher.leave();
}

/// The path's steps, with the element's name in place of `*` wherever the step's level is certain.
std::string NodeContext::keys_of(const Path& path) const {
  const std::vector<path::Step>& steps = path.matcher.paths()[0].steps;
  std::string keys;
  std::size_t level = reader_.depth();
  for (std::size_t at = steps.size(); at-- > 0;) {
    const bool is_named = steps[at].is_wildcard() && level > 0;
    keys = concat({is_named ? std::string(reader_.open_name(level - 1)) : steps[at].qualified(), " ", keys});
    level = level == 0 || steps[at].at_any_depth ? 0 : level - 1;
  }
  return keys;
}

void NodeContext::hold(Path& path, std::size_t depth) {
  Held held{.entries = std::move(path.capture.entries()), .path = static_cast<std::size_t>(&path - paths_.data())};
  for (const ContextEntry& entry : held.entries) {
    held.bytes += entry.keys.size() + entry.attributes.size() + entry.value.size();
  }
  path.depth = 0;
  put(depth, std::move(held));
}

void NodeContext::put(std::size_t depth, Held held) {
  Held& slot = holders_[depth][held.entries.front().keys];
  held_bytes_ += held.bytes - slot.bytes;
  slot = std::move(held);
  is_json_stale_ = true;
  if (held_bytes_ > limits_.max_record_bytes || holders_[depth].size() > limits_.max_columns)
    fail_too_large(reader_.position(), limits_);
}

PaddedView NodeContext::for_node() {
  for (Path& path : paths_) {
    if (path.depth == 0) continue;
    // An ancestor gives only its attributes.
    path.capture.entries().resize(1);
    hold(path, path.depth);
  }
  // New ancestors may be named like those that a value came from.
  if (depth_with_nodes_ + 1 != reader_.depth()) is_json_stale_ = true;
  depth_with_nodes_ = reader_.depth();
  if (std::exchange(is_json_stale_, false)) write_json();
  return json_.view();
}

void NodeContext::write_json() {
  std::vector<const ContextEntry*> entries;
  xml::NameMap entry_by_keys;
  xml::NameMap given;
  for (std::size_t depth = holders_.size(); depth-- > 0;) {
    for (const auto& [keys, held] : holders_[depth]) {
      if (depth + 1 < reader_.depth() && held.came_from == reader_.open_name(depth)) continue;
      if (!given.try_emplace(std::string(keys), 0).second) continue;
      paths_[held.path].was_given = true;
      for (const ContextEntry& entry : held.entries) {
        const auto index = static_cast<std::uint32_t>(entries.size());
        const auto slot = entry_by_keys.try_emplace(std::string(entry.keys), index).first;
        // What a path names itself comes before what another path happens to contain.
        if (&entry == held.entries.data()) slot->second = index;
        entries.push_back(&entry);
      }
    }
  }
  json_.clear();
  TreeWriter writer(json_);
  for (const auto& [keys, index] : entry_by_keys) writer.add(*entries[index]);
  writer.finish();
}

void NodeContext::warn_unused(Report& report, const path::SeenPaths& seen, bool has_nodes) const {
  for (const Path& path : paths_) {
    path.matcher.warn_unmatched(report, seen);
    if (!has_nodes || path.was_given || !path.matcher.all_matched()) continue;
    report.warn("XML_CONTEXT_UNUSED", 0,
                {"no node got the context ", excerpt(path.matcher.paths().front().text), " of `", kOption,
                 "`: it comes only after the nodes, inside them or in groups that have none"});
  }
}

}  // namespace rowtree::split
