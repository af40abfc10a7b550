// Speed: warm
#include "from_xml/flatten/outline.h"

#include <algorithm>
#include <utility>

#include "base/error.h"
#include "base/hints.h"
#include "base/text.h"
#include "base/utf8.h"
#include "formats/json/reader.h"

namespace rowtree::flatten {
namespace {

/// Not every path is a column: some hold only other elements, and some lie outside the records.
constexpr std::size_t kPathsPerColumn = 3;
constexpr std::size_t kSparePaths = 10'000;
constexpr std::size_t kSampleBytes = 100;

}  // namespace

Outline::Outline(select::Document& document, const Limits& limits, bool is_sampling)
    : limits_(&limits),
      document_(&document),
      conditions_(document.matcher_of({})),
      paths_(1),
      open_(1),
      stencils_(document.reader(), limits),
      is_sampling_(is_sampling) {
  names_.intern({});
}

void Outline::tell_apart(const select::ElementPath& path) {
  if (path.has_conditions()) conditions_.add(path.steps);
}

void Outline::begin_document() {
  stencils_.restart();
  models_.clear();
  open_.resize(1);
  repeating_ = kNone;
}

bool Outline::read() {
  for (;;) {
    if (repeating_ != kNone && !read_by_stencils()) return false;
    const xml::Event event = read_events();
    if (event == xml::Event::done) {
      open_.front().tag_number = ++tag_count_;
      if (document_->reader().is_json()) add_json_root();
    }
    if (event != xml::Event::end) return event == xml::Event::done;
    if (watcher_ != nullptr && watcher_->is_full()) return false;
  }
}

/// An empty array has no element, but is still a list of records.
ROWTREE_COLD void Outline::add_json_root() {
  const Buffer name(json::kRootName);
  const NameTable::Key key{kDocument, 0, name.view()};
  const Id found = names_.find(key);
  Path& root = paths_[found == kNone ? add_path(key, {.qualified = name.view()}, false) : found];
  if (found == kNone) root.kinds = json::bit_of(json::Kind::object);
  root.is_json_item |= found == kNone || document_->reader().json()->has_top_list();
}

/// Stops at the end of an element that repeats.
ROWTREE_APART xml::Event Outline::read_events() {
  for (;;) {
    const xml::Event event = document_->next_inline();
    if (event == xml::Event::start) {
      start();
    } else if (event == xml::Event::text) {
      text();
    } else if (event == xml::Event::end) {
      end();
      if (repeating_ != kNone) return event;
    } else if (event != xml::Event::comment) {
      return event;
    }
  }
}

/// False when it needs more input.
bool Outline::read_by_stencils() {
  using enum xml::StencilReader::Found;
  const bool needs_events = is_sampling_ || !conditions_.empty() || document_->is_filtered() ||
                            (watcher_ != nullptr && watcher_->needs_indentation());
  if (!needs_events) {
    if (stencils_.has_missed(repeating_)) learn();
    xml::StencilReader::Found found = nothing;
    while ((found = stencils_.read(repeating_)) == element) {
      repeat_element();
      if (watcher_ != nullptr && watcher_->is_full()) return false;
    }
    if (found == need_input) return false;
  }
  repeating_ = kNone;
  return true;
}

void Outline::learn() {
  const std::optional<xml::Stencil> stencil = stencils_.learn(repeating_);
  if (!stencil) return;
  std::vector<Repeated>& model = models_.emplace_back();
  for (std::size_t at = trail_size_ - stencil->nodes.size(); const xml::Stencil::Node& node : stencil->nodes)
    model.push_back({.path = trail_[at++ % trail_.size()], .value = node.value});
}

/// The model has shown all that depends on the markup alone, such as what repeats inside it.
ROWTREE_APART void Outline::repeat_element() {
  const std::span<const Repeated> model = models_[stencils_.number()];
  const std::uint32_t* const bounds = stencils_.bounds();
  count_in_parent(paths_[repeating_], open_.back());
  for (const Repeated& node : model) {
    Path& path = paths_[node.path];
    const bool has_value = bounds[node.value] != bounds[node.value + 1];
    ++path.count;
    path.value_count += has_value ? 1 : 0;
    path.has_text |= has_value && !path.is_attribute;
    trail_[trail_size_++ % trail_.size()] = node.path;
  }
  if (watcher_ != nullptr) show_to_watcher(model);
}

ROWTREE_APART void Outline::show_to_watcher(std::span<const Repeated> model) {
  const std::uint32_t* const bounds = stencils_.bounds();
  Id open = open_.back().path;
  const auto end_down_to = [&](Id parent) {
    for (; open != parent; open = paths_[open].parent) watcher_->end(open);
  };
  for (const Repeated& node : model) {
    const PaddedView value =
        stencils_.values().view().slice(bounds[node.value], bounds[node.value + 1] - bounds[node.value]);
    end_down_to(paths_[node.path].parent);
    if (paths_[node.path].is_attribute) {
      watcher_->attribute(node.path, value);
    } else {
      watcher_->start(open = node.path);
      if (!value.empty()) watcher_->text(value, false);
    }
  }
  end_down_to(open_.back().path);
}

inline void Outline::count_in_parent(Path& path, const Open& parent) {
  path.count_in_holder = path.last_holder == parent.tag_number ? path.count_in_holder + 1 : 1;
  path.last_holder = parent.tag_number;
  path.most_per_parent = std::max(path.most_per_parent, path.count_in_holder);
}

inline Id Outline::count_child(const Open& parent, const xml::Name& name, bool is_attribute, std::uint32_t conditions) {
  const std::uint64_t variant =
      std::uint64_t{conditions} << 32 | std::uint64_t{name.namespace_id} << 1 | (is_attribute ? 1 : 0);
  Id id = names_.find_next(parent.path, variant, name.local());
  if (id == kNone) [[unlikely]]
    id = add_path({parent.path, variant, name.local()}, name, is_attribute);
  Path& path = paths_[id];
  ++path.count;
  count_in_parent(path, parent);
  trail_[trail_size_++ % trail_.size()] = id;
  if ((name.local_start | path.local_start) != 0 && !same_name(name.qualified, path.qualified.view())) {
    path.has_several_prefixes = true;
  }
  return id;
}

Id Outline::add_path(const NameTable::Key& key, const xml::Name& name, bool is_attribute) {
  const Id id = names_.intern(key);
  Path& path = paths_.emplace_back();
  Path& parent = paths_[key.owner];
  path.qualified.append(name.qualified);
  path.local_start = name.local_start;
  path.namespace_id = name.namespace_id;
  path.parent = key.owner;
  path.next_sibling = std::exchange(parent.first_child, id);
  path.depth = parent.depth + 1;
  path.line = document_->reader().position().line;
  if (!is_attribute && !conditions_.empty()) keep_attributes(path);
  path.is_attribute = is_attribute;
  if (is_attribute && parent.count == 1) ++parent.first_attribute_count;
  name_bytes_ += name.qualified.size();
  if (name.namespace_id != xml::kNoNamespace && name.namespace_id != parent.namespace_id) {
    const std::string_view uri = document_->namespaces().uri(name.namespace_id);
    document_->namespaces().keep(uri);
    name_bytes_ += uri.size();
  }
  const std::size_t paths_per_column = is_sampling_ ? 1 : kPathsPerColumn;
  const std::size_t spare_paths = is_sampling_ ? 0 : kSparePaths;
  is_over_limit_ = paths_.size() > std::uint64_t{limits_->max_columns} * paths_per_column + spare_paths ||
                   name_bytes_ > std::max(limits_->max_record_bytes, Limits().max_record_bytes);
  return id;
}

void Outline::keep_attributes(Path& path) {
  const std::span<const xml::Attribute> attributes = document_->reader().attributes();
  Buffer& text = path.attribute_text;
  std::size_t size = 0;
  for (const xml::Attribute& attribute : attributes) size += attribute.name.qualified.size() + attribute.value.size();
  text.reserve(size);
  name_bytes_ += size;
  const auto keep = [&](PaddedView& view) {
    text.append(view);
    view = text.view().slice(text.size() - view.size(), view.size());
  };
  for (xml::Attribute attribute : attributes) {
    keep(attribute.name.qualified);
    keep(attribute.value);
    path.attributes.push_back(attribute);
  }
}

inline void Outline::start() {
  const xml::Reader& reader = document_->reader();
  if (!conditions_.empty()) conditions_.enter(reader);
  const Open element{.tag_number = ++tag_count_,
                     .path = count_child(open_.back(), reader.name(), false, conditions_.conditions_met())};
  paths_[element.path].earlier_siblings |= open_.back().children |= bit_of(element.path);
  open_.push_back(element);
  if (const json::Node& node = reader.json_node(); node.kind != json::Kind::none) {
    Path& path = paths_[element.path];
    path.kinds |= json::bit_of(node.kind);
    path.is_json_item |= node.place == json::Place::first_in_list;
  }
  if (watcher_ != nullptr) {
    watcher_->start(element.path);
    watcher_->tag(element.path, document_->reader());
  }
  for (const xml::Attribute& attribute : reader.attributes()) {
    const Id id = count_child(element, attribute.name, true);
    paths_[id].value_count += attribute.value.empty() ? 0 : 1;
    if (is_sampling_ && paths_[id].sample.empty()) take_sample(paths_[id], attribute.value);
    if (watcher_ != nullptr) watcher_->attribute(id, attribute.value);
  }
  if (is_over_limit_) [[unlikely]]
    pass_limit();
}

inline void Outline::text() {
  const xml::Reader& reader = document_->reader();
  Open& open = open_.back();
  const bool is_blank = reader.is_blank();
  if (is_sampling_) {
    open.gives_sample |= paths_[open.path].sample.empty() && !is_blank;
    if (open.gives_sample) take_sample(paths_[open.path], reader.text());
  }
  if (watcher_ != nullptr) watcher_->text(reader.text(), is_blank);
  if (!is_blank) {
    if (open.has_text && open.latest_run != tag_count_) [[unlikely]]
      ++paths_[open.path].further_runs;
    open.latest_run = tag_count_;
    open.has_text = true;
  } else if (open.children == 0 && !open.has_line_break) {
    open.has_blank_text = true;
    open.has_line_break = reader.text().front() == '\n' || reader.text().contains('\n');
  }
}

inline void Outline::end() {
  const Open& open = open_.back();
  Path& path = paths_[open.path];
  if (open.has_text) {
    ++path.value_count;
    path.has_text = true;
    path.is_mixed |= open.children != 0;
  } else if (open.has_blank_text && open.children == 0 && !open.has_line_break) {
    path.has_text = true;
  }
  if (!conditions_.empty()) conditions_.leave();
  if (watcher_ != nullptr) watcher_->end(open.path);
  if (path.most_per_parent > 1 && !path.is_json()) repeating_ = open.path;
  open_.pop_back();
}

void Outline::take_sample(Path& path, PaddedView text) {
  // Whole characters are added one by one, so that the sample is the same however the text is cut.
  for (const char byte : text) {
    if (path.sample.size() >= kSampleBytes && !utf8::is_continuation(byte)) return;
    if (!path.sample.empty() || !is_space(byte)) path.sample += byte;
  }
}

void Outline::pass_limit() {
  if (is_sampling_) {
    document_->stop_here();
    return;
  }
  fail("LIMIT_COLUMNS", document_->reader().position(),
       {"the document has too many different paths for a table of ", limits_->max_columns, " columns"},
       {Remedy("maxColumns", "raises the limit"), Remedy("ignorePaths", "leaves some out"),
        Remedy("columns", "needs no search for paths, if the record is named too")});
}

bool Outline::is_prose(Id id) const {
  const Path& path = paths_[id];
  if (!path.is_mixed) return false;
  std::uint64_t children = 0;
  for (Id child = path.first_child; child != kNone; child = paths_[child].next_sibling)
    children += paths_[child].is_attribute ? 0 : paths_[child].count;
  return 2 * (path.value_count + path.further_runs) >= children;
}

void Outline::check_root() const {
  if (size() > 1) return;
  fail("XML_ROOT_IGNORED", {}, {"the root is ignored, and so the whole document"},
       {Remedy("ignorePaths", "must not match the root")});
}

std::vector<Id> Outline::follow(std::vector<Id> starts, std::span<const select::Step> steps,
                                const select::Prefixes& prefixes, xml::NamespaceId own_namespace) const {
  select::StepTree tree(prefixes, document_->namespaces());
  for (const select::Step& step : steps) {
    const Id root = tree.add_root();
    tree.add_step(root, step);
    for (const Id parent : std::exchange(starts, {})) {
      for (Id id = paths_[parent].first_child; id != kNone; id = paths_[id].next_sibling) {
        if (tree.matches(root, paths_[id].name(), paths_[id].is_attribute, own_namespace).count > 0)
          starts.push_back(id);
      }
    }
  }
  return starts;
}

std::string Outline::step_to(Id element) const {
  const xml::Name name = paths_[element].name();
  // A bare step matches in any namespace, and so serves where the prefix would miss.
  const bool is_prefix_sure = !paths_[element].has_several_prefixes &&
                              document_->prefixes().uri_of(name.prefix()).value_or(uri_of(element)) == uri_of(element);
  return std::string(is_prefix_sure ? name.qualified : name.local());
}

std::string Outline::path_to(Id element) const {
  std::string path;
  for (Id id = element; id != kDocument; id = paths_[id].parent) path.insert(0, concat({"/", step_to(id)}));
  return path;
}

}  // namespace rowtree::flatten
