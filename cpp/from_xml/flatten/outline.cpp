// Speed: warm
#include "from_xml/flatten/outline.h"

#include <algorithm>
#include <utility>

#include "base/error.h"
#include "base/utf8.h"
#include "xml/names.h"

namespace rowtree::flatten {
namespace {

/// Not every path is a column: some hold only other elements, and some lie outside the records.
constexpr std::size_t kPathsPerColumn = 3;
constexpr std::size_t kSparePaths = 10'000;
constexpr std::size_t kSampleBytes = 100;

}  // namespace

Outline::Outline(Context& context, bool is_sampling, std::optional<std::int64_t> stop_offset)
    : limits_(context.limits), document_(context, stop_offset), nodes_(1), open_(1), is_sampling_(is_sampling) {
  names_.intern({});
}

bool Outline::read() {
  for (;;) {
    switch (document_.next_inline()) {
      case xml::Event::start:
        start();
        break;
      case xml::Event::text:
        text();
        break;
      case xml::Event::end:
        if (const Open& open = open_.back(); open.has_blank_text && !open.is_laid_out)
          nodes_[open.node].has_text = true;
        open_.pop_back();
        break;
      case xml::Event::comment:
        break;
      case xml::Event::need_input:
        return false;
      case xml::Event::done:
        return true;
    }
  }
}

inline Id Outline::count_child(const Open& parent, const xml::Name& name, bool is_attribute) {
  const std::uint64_t variant = std::uint64_t{name.namespace_id} << 1 | (is_attribute ? 1 : 0);
  Id id = names_.find_next(parent.node, variant, name.local());
  if (id == kNone) [[unlikely]]
    id = add_node({parent.node, variant, name.local()}, name, is_attribute);
  Node& node = nodes_[id];
  ++node.count;
  node.count_in_holder = node.last_holder == parent.tag_number ? node.count_in_holder + 1 : 1;
  node.last_holder = parent.tag_number;
  node.most_per_parent = std::max(node.most_per_parent, node.count_in_holder);
  if ((name.local_start | node.local_start) != 0 && !xml::same_name(name.qualified, node.qualified.view())) {
    node.has_several_prefixes = true;
  }
  return id;
}

[[gnu::noinline]] Id Outline::add_node(const NameTable::Key& key, const xml::Name& name, bool is_attribute) {
  const Id id = names_.intern(key);
  Node& node = nodes_.emplace_back();
  Node& parent = nodes_[key.owner];
  node.qualified.append(name.qualified);
  node.local_start = name.local_start;
  node.namespace_id = name.namespace_id;
  node.parent = key.owner;
  node.next_sibling = std::exchange(parent.first_child, id);
  node.depth = parent.depth + 1;
  node.is_attribute = is_attribute;
  if (is_attribute && parent.count == 1) ++parent.first_attribute_count;
  name_bytes_ += name.qualified.size();
  if (name.namespace_id != xml::kNoNamespace && name.namespace_id != parent.namespace_id) {
    const std::string_view uri = namespaces().uri(name.namespace_id);
    namespaces().keep(uri);
    name_bytes_ += uri.size();
  }
  const std::size_t paths_per_column = is_sampling_ ? 1 : kPathsPerColumn;
  const std::size_t spare_paths = is_sampling_ ? 0 : kSparePaths;
  is_over_limit_ = nodes_.size() > std::uint64_t{limits_.max_columns} * paths_per_column + spare_paths ||
                   name_bytes_ > std::max(limits_.max_record_bytes, Limits().max_record_bytes);
  return id;
}

inline void Outline::start() {
  const xml::Reader& reader = document_.reader();
  open_.back().is_laid_out = true;
  const Open element{.tag_number = ++tag_count_, .node = count_child(open_.back(), reader.name(), false)};
  open_.push_back(element);
  for (const xml::Attribute& attribute : reader.attributes()) {
    const Id id = count_child(element, attribute.name, true);
    if (is_sampling_ && nodes_[id].sample.empty()) take_sample(nodes_[id], attribute.value);
  }
  if (is_over_limit_) [[unlikely]]
    pass_limit();
}

inline void Outline::text() {
  const xml::Reader& reader = document_.reader();
  Open& open = open_.back();
  Node& node = nodes_[open.node];
  if (is_sampling_) {
    open.gives_sample |= node.sample.empty() && !reader.is_blank();
    if (open.gives_sample) take_sample(node, reader.text());
  }
  if (node.has_text) return;
  if (!reader.is_blank()) {
    node.has_text = true;
  } else if (!open.is_laid_out) {
    open.has_blank_text = true;
    open.is_laid_out = reader.text().front() == '\n' || reader.text().contains('\n');
  }
}

[[gnu::noinline]] void Outline::take_sample(Node& node, PaddedView text) {
  // Whole characters are added one by one, so that the sample is the same however the text is cut.
  for (const char byte : text) {
    if (node.sample.size() >= kSampleBytes && !utf8::is_continuation(byte)) return;
    if (!node.sample.empty() || !xml::is_space(byte)) node.sample += byte;
  }
}

[[gnu::noinline]] void Outline::pass_limit() {
  if (is_sampling_) {
    document_.stop_here();
    return;
  }
  fail("LIMIT_COLUMNS", document_.reader().position(),
       {"the document has too many different paths for `maxColumns` (", limits_.max_columns,
        "): give both `nodePath` and `columns`, or leave some out with `ignorePaths`"});
}

}  // namespace rowtree::flatten
