// Speed: warm
#include "from_xml/flatten/outline.h"

#include <algorithm>
#include <utility>

#include "base/error.h"
#include "base/text.h"
#include "base/utf8.h"

namespace rowtree::flatten {
namespace {

/// Not every path is a column: some hold only other elements, and some lie outside the records.
constexpr std::size_t kPathsPerColumn = 3;
constexpr std::size_t kSparePaths = 10'000;
constexpr std::size_t kSampleBytes = 100;

}  // namespace

Outline::Outline(select::Document& document, const Limits& limits, bool is_sampling)
    : limits_(&limits), document_(&document), paths_(1), open_(1), is_sampling_(is_sampling) {
  names_.intern({});
}

bool Outline::read() {
  for (;;) {
    switch (document_->next_inline()) {
      case xml::Event::start:
        start();
        break;
      case xml::Event::text:
        text();
        break;
      case xml::Event::end:
        if (const Open& open = open_.back(); open.has_blank_text && !open.is_laid_out)
          paths_[open.path].has_text = true;
        open_.pop_back();
        break;
      case xml::Event::comment:
        break;
      case xml::Event::need_input:
        return false;
      case xml::Event::done:
        open_.front().tag_number = ++tag_count_;
        return true;
    }
  }
}

inline Id Outline::count_child(const Open& parent, const xml::Name& name, bool is_attribute) {
  const std::uint64_t variant = std::uint64_t{name.namespace_id} << 1 | (is_attribute ? 1 : 0);
  Id id = names_.find_next(parent.path, variant, name.local());
  if (id == kNone) [[unlikely]]
    id = add_path({parent.path, variant, name.local()}, name, is_attribute);
  Path& path = paths_[id];
  ++path.count;
  path.count_in_holder = path.last_holder == parent.tag_number ? path.count_in_holder + 1 : 1;
  path.last_holder = parent.tag_number;
  path.most_per_parent = std::max(path.most_per_parent, path.count_in_holder);
  if ((name.local_start | path.local_start) != 0 && !same_name(name.qualified, path.qualified.view())) {
    path.has_several_prefixes = true;
  }
  return id;
}

[[gnu::noinline]] Id Outline::add_path(const NameTable::Key& key, const xml::Name& name, bool is_attribute) {
  const Id id = names_.intern(key);
  Path& path = paths_.emplace_back();
  Path& parent = paths_[key.owner];
  path.qualified.append(name.qualified);
  path.local_start = name.local_start;
  path.namespace_id = name.namespace_id;
  path.parent = key.owner;
  path.next_sibling = std::exchange(parent.first_child, id);
  path.depth = parent.depth + 1;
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

inline void Outline::start() {
  const xml::Reader& reader = document_->reader();
  open_.back().is_laid_out = true;
  const Open element{.tag_number = ++tag_count_, .path = count_child(open_.back(), reader.name(), false)};
  open_.push_back(element);
  for (const xml::Attribute& attribute : reader.attributes()) {
    const Id id = count_child(element, attribute.name, true);
    if (is_sampling_ && paths_[id].sample.empty()) take_sample(paths_[id], attribute.value);
  }
  if (is_over_limit_) [[unlikely]]
    pass_limit();
}

inline void Outline::text() {
  const xml::Reader& reader = document_->reader();
  Open& open = open_.back();
  Path& path = paths_[open.path];
  if (is_sampling_) {
    open.gives_sample |= path.sample.empty() && !reader.is_blank();
    if (open.gives_sample) take_sample(path, reader.text());
  }
  if (path.has_text) return;
  if (!reader.is_blank()) {
    path.has_text = true;
  } else if (!open.is_laid_out) {
    open.has_blank_text = true;
    open.is_laid_out = reader.text().front() == '\n' || reader.text().contains('\n');
  }
}

[[gnu::noinline]] void Outline::take_sample(Path& path, PaddedView text) {
  // Whole characters are added one by one, so that the sample is the same however the text is cut.
  for (const char byte : text) {
    if (path.sample.size() >= kSampleBytes && !utf8::is_continuation(byte)) return;
    if (!path.sample.empty() || !is_space(byte)) path.sample += byte;
  }
}

[[gnu::noinline]] void Outline::pass_limit() {
  if (is_sampling_) {
    document_->stop_here();
    return;
  }
  fail("LIMIT_COLUMNS", document_->reader().position(),
       {"the document has too many different paths for a table of ", limits_->max_columns, " columns"},
       {Remedy("maxColumns", "raises the limit"), Remedy("ignorePaths", "leaves some out"),
        Remedy("columns", "needs no search for paths, if the record is named too")});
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
