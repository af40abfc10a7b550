#include "to_xml/mapped/suggest/item_index.h"

#include <algorithm>
#include <bit>
#include <utility>

#include "base/error.h"
#include "base/text.h"
#include "to_xml/mapped/compile/item_types.h"
#include "to_xml/mapped/compile/link_tree.h"

namespace rowtree::mapped {
namespace {

constexpr std::size_t kMostMatches = 10;
constexpr std::size_t kMostHeadingBytes = 400;
constexpr std::size_t kMostItems = 1'000'000;
/// Names that are prefixes of each other could make one heading fit in exponentially many ways.
constexpr std::size_t kMostStepsPerHeading = 100'000;

/// Calls `action`, and carries on without whatever the schema cannot resolve: nothing has asked for it yet.
template <class Action>
void skipping_faults(Action action) {
  try {
    action();
  } catch (const Error& error) {
    if (!std::string_view(error.code).starts_with("XSD_")) throw;
  }
}

}  // namespace

std::string letters_of(std::string_view text) {
  std::string letters = folded(text);
  std::erase_if(letters, [](char byte) {
    return static_cast<unsigned char>(byte) < 0x80 && !is_digit(byte) && (byte < 'a' || byte > 'z');
  });
  return letters;
}

ItemIndex::ItemIndex(xsd::SchemaSet& schemas, const xsd::Element& root) : items_(1) {
  holders_.push_back({.type = &schemas.type_of(root)});
  holders_by_address_[concat({std::bit_cast<std::uintptr_t>(holders_[0].type)})] = 0;
  for (std::uint32_t holder = 0; holder < holders_.size(); ++holder) add_items(schemas, holder);
  mark_shared();
  for (auto at = static_cast<std::uint32_t>(items_.size()); --at > 0;) {
    items_[at].namesake = std::exchange(first_item_by_letters_[items_[at].letters], at);
  }
}

void ItemIndex::add_items(xsd::SchemaSet& schemas, std::uint32_t holder) {
  const xsd::Type& type = *holders_[holder].type;
  holders_[holder].first_item = static_cast<std::uint32_t>(items_.size());
  names_in_holder_.clear();
  for (const xsd::Attribute* attribute : type.attributes) {
    skipping_faults([&] {
      const xsd::SimpleType& text = schemas.type_of(*attribute);
      add_item({.name = concat({attribute->name.uri == xsd::kXmlNamespace ? "@xml:" : "@", attribute->name.local}),
                .letters = letters_of(attribute->name.local),
                .holder = holder,
                .text = &text,
                .is_optional = !attribute->is_required || attribute->fixed.has_value()});
    });
  }
  if (type.content != nullptr) add_elements(schemas, *type.content, holder, false);
  holders_[holder].end_item = static_cast<std::uint32_t>(items_.size());
}

void ItemIndex::add_elements(xsd::SchemaSet& schemas, const xsd::Particle& particle, std::uint32_t holder,
                             bool is_optional) {
  is_optional |= particle.min_occurs == 0;
  for (const xsd::Particle* child : particle.children) add_elements(schemas, *child, holder, is_optional);
  if (particle.element == nullptr) return;
  if (!particle.element->is_abstract) add_element(schemas, *particle.element, holder, is_optional);
  for (const xsd::Element* substitute : schemas.substitutes_of(*particle.element))
    add_element(schemas, *substitute, holder, is_optional);
}

void ItemIndex::add_element(xsd::SchemaSet& schemas, const xsd::Element& element, std::uint32_t holder,
                            bool is_optional) {
  const xsd::Type* type = nullptr;
  skipping_faults([&] { type = &schemas.type_of(element); });
  if (type == nullptr) return;
  const std::string_view name = element.name.local;
  if (!add_item({.name = std::string(name),
                 .letters = letters_of(name),
                 .holder = holder,
                 .text = type->text,
                 .is_optional = is_optional}))
    return;
  if (type->content == nullptr && type->attributes.empty()) return;
  const auto [entry, is_new] = holders_by_address_.try_emplace(concat({std::bit_cast<std::uintptr_t>(type)}),
                                                               static_cast<std::uint32_t>(holders_.size()));
  items_.back().inner = entry->second;
  if (is_new) holders_.push_back({.type = type, .first_reached_by = static_cast<std::uint32_t>(items_.size() - 1)});
}

/// Returns false for a name that the holder has already.
bool ItemIndex::add_item(Item item) {
  if (!names_in_holder_.try_emplace(item.name, 0).second) return false;
  if (items_.size() > kMostItems) {
    fail("LIMIT_MAPPING", {}, {"the schema has more than ", kMostItems, " items to compare with the column names"},
         {Remedy("autoLink", false, "links only what is given")});
  }
  items_.push_back(std::move(item));
  return true;
}

void ItemIndex::mark_shared() {
  const auto parent_of = [&](std::uint32_t holder) { return items_[holders_[holder].first_reached_by].holder; };
  for (std::uint32_t at = 1; at < items_.size(); ++at) {
    const Item& item = items_[at];
    if (item.inner == kNoHolder || holders_[item.inner].first_reached_by == at) continue;
    std::uint32_t ancestor = item.holder;
    while (ancestor > item.inner) ancestor = parent_of(ancestor);
    if (ancestor == item.inner) continue;
    Holder& inner = holders_[item.inner];
    inner.is_shared = true;
    inner.has_roles |= item.name != items_[inner.first_reached_by].name;
  }
  // Holders are numbered breadth first, so each parent is settled before its children.
  for (std::uint32_t holder = 1; holder < holders_.size(); ++holder)
    holders_[holder].is_shared |= holders_[parent_of(holder)].is_shared;
}

std::string ItemIndex::path_of(std::uint32_t holder) const {
  std::string path;
  while (holder != 0) {
    const Item& item = items_[holders_[holder].first_reached_by];
    path = path.empty() ? item.name : join_path(item.name, path);
    holder = item.holder;
  }
  return path;
}

const ItemIndex::Holder* ItemIndex::holder_at(std::string_view path, std::size_t& steps_left) const {
  const Holder* holder = holders_.data();
  for (; !path.empty(); take(path, '/')) {
    std::string_view step = take_until(path, "/");
    const std::string_view name = take_until(step, "[");
    std::uint32_t at = holder->first_item;
    for (; at < holder->end_item && items_[at].name != name && steps_left > 0; ++at) --steps_left;
    if (at == holder->end_item || steps_left == 0 || items_[at].inner == kNoHolder) return nullptr;
    holder = &holders_[items_[at].inner];
  }
  return holder;
}

ItemIndex::Matches ItemIndex::find(const table::Field& field) const {
  Search search{.field = &field, .steps_left = kMostStepsPerHeading};
  if (field.name.size() > kMostHeadingBytes) return {};
  const std::string letters = letters_of(field.name);
  bool is_shared = false;
  for (std::size_t length = letters.size(); length > 0; --length) {
    const auto first = first_item_by_letters_.find(std::string_view(letters).substr(0, length));
    if (first == first_item_by_letters_.end()) continue;
    for (std::uint32_t at = first->second; at != 0 && search.paths.size() < kMostMatches; at = items_[at].namesake) {
      const std::size_t found = search.paths.size();
      follow(items_[at], items_[at].name, std::string_view(letters).substr(length), search);
      for (std::size_t added = found; added < search.paths.size(); ++added) {
        search.paths[added] = join_path(path_of(items_[at].holder), search.paths[added]);
        // A heading that is a whole path means that path, wherever else its type is used.
        if (search.paths[added] == field.name && field.name.find_first_of("/@") != std::string::npos)
          return {{field.name}, true};
        is_shared |= holders_[items_[at].holder].is_shared;
      }
    }
  }
  const bool is_unique = search.paths.size() == 1 && !is_shared && search.steps_left > 0;
  return {.paths = std::move(search.paths), .is_unique = is_unique};
}

/// `item`, at `path` from where the search began, has matched all of the heading but `rest`.
void ItemIndex::follow(const Item& item, const std::string& path, std::string_view rest, Search& search) const {
  if (rest.empty()) {
    if (item.text != nullptr && field_fits(*search.field, *item.text)) search.paths.push_back(path);
    return;
  }
  if (item.inner == kNoHolder) return;
  const Holder& holder = holders_[item.inner];
  for (std::uint32_t at = holder.first_item;
       at < holder.end_item && search.steps_left > 0 && search.paths.size() < kMostMatches; ++at) {
    --search.steps_left;
    const Item& child = items_[at];
    if (!child.letters.empty() && rest.starts_with(child.letters)) {
      follow(child, join_path(path, child.name), rest.substr(child.letters.size()), search);
    }
  }
}

}  // namespace rowtree::mapped
