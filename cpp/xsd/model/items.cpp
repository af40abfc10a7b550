#include "xsd/model/items.h"

#include <algorithm>
#include <cstddef>
#include <utility>

#include "base/message.h"
#include "base/name_table.h"
#include "xsd/load/document.h"

namespace rowtree::xsd {
namespace {

constexpr std::size_t kMostItemsOfAllTypes = 1'000'000;

std::uint32_t saturated(std::uint64_t count) {
  return static_cast<std::uint32_t>(std::min<std::uint64_t>(count, kUnbounded));
}

/// Lists the items of one type.
class Lister {
 public:
  Lister(SchemaSet& schemas, const Type& type) : schemas_(schemas) {
    for (const Attribute* attribute : type.attributes) {
      Item item;
      item.attribute = attribute;
      item.node = attribute->node;
      item.name = concat({attribute->name.uri == kXmlNamespace ? "@xml:" : "@", attribute->name.local});
      item.min_occurs = attribute->is_required ? 1 : 0;
      items.push_back(std::move(item));
    }
    if (type.content != nullptr) walk(*type.content, 1, 1);
  }

  std::vector<Item> items;

 private:
  void walk(const Particle& particle, std::uint64_t outer_min, std::uint64_t outer_max) {
    const std::uint32_t min = saturated(outer_min * particle.min_occurs);
    const std::uint32_t max = saturated(outer_max * particle.max_occurs);
    if (particle.children.empty()) {
      if (particle.kind == Particle::Kind::element) add_with_substitutes(particle, min, max);
      if (particle.kind == Particle::Kind::wildcard) add(particle, nullptr, min, max);
      return;
    }
    const bool is_choice = particle.kind == Particle::Kind::choice && particle.children.size() > 1;
    if (is_choice) open_choice(min > 0 && !particle.is_emptiable, max > 1);
    for (const Particle* child : particle.children) {
      if (is_choice) ++branches_.back().number;
      walk(*child, min, max);
    }
    if (is_choice) branches_.pop_back();
  }

  void open_choice(bool is_required, bool repeats) {
    branches_.push_back({.choice = ++choices_, .number = 0, .is_required = is_required, .repeats = repeats});
  }

  void add_with_substitutes(const Particle& particle, std::uint32_t min, std::uint32_t max) {
    const auto substitutes = schemas_.substitutes_of(*particle.element);
    if (substitutes.empty()) {
      // An abstract one can never be written, which is worth knowing only where it is required.
      if (!particle.element->is_abstract || min > 0) add(particle, particle.element, min, max);
      return;
    }
    open_choice(min > 0, max > 1);
    for (std::size_t i = particle.element->is_abstract ? 1 : 0; i <= substitutes.size(); ++i) {
      ++branches_.back().number;
      add(particle, i == 0 ? particle.element : substitutes[i - 1], min, max);
    }
    branches_.pop_back();
  }

  void add(const Particle& particle, const Element* element, std::uint32_t min, std::uint32_t max) {
    if (++effort_ > kMostParticles) {
      fail_at(*particle.node, "LIMIT_SCHEMA", {"this content has more than ", kMostParticles, " items"});
    }
    Item item;
    item.element = element;
    item.head = element == particle.element ? nullptr : particle.element;
    item.node = item.head == nullptr ? particle.node : element->node;
    item.name = element == nullptr ? "*" : element->name.local;
    item.min_occurs = min;
    item.max_occurs = max;
    item.branches = branches_;
    std::uint32_t& latest = latest_by_name_[item.name];
    if (latest != 0 && !follows(items[latest - 1], item)) return;
    items.push_back(std::move(item));
    latest = static_cast<std::uint32_t>(items.size());
  }

  /// Whether `item` has a path of its own after an `earlier` one of its name.
  static bool follows(Item& earlier, Item& item) {
    for (std::size_t level = 0; level < std::min(earlier.branches.size(), item.branches.size()); ++level) {
      if (earlier.branches[level].choice != item.branches[level].choice) break;
      if (earlier.branches[level].number == item.branches[level].number) continue;
      // One path stands for both branches, so it no longer decides this choice.
      earlier.branches.erase(earlier.branches.begin() + static_cast<std::ptrdiff_t>(level), earlier.branches.end());
      earlier.min_occurs = 0;
      earlier.max_occurs = std::max(earlier.max_occurs, item.max_occurs);
      return false;
    }
    item.first_position = saturated(std::uint64_t{earlier.first_position} + earlier.max_occurs);
    return item.first_position != kUnbounded;
  }

  SchemaSet& schemas_;
  std::vector<Branch> branches_;
  std::uint32_t choices_ = 0;
  std::uint32_t effort_ = 0;
  /// Places in `items`, from 1.
  NameMap latest_by_name_;
};

}  // namespace

std::string Item::step() const { return first_position == 1 ? name : concat({name, "[", first_position, "]"}); }

std::vector<Item> items_of(SchemaSet& schemas, const Element& element) {
  const auto alternatives = schemas.alternatives_of(element);
  if (alternatives.empty()) return Lister(schemas, schemas.type_of(element)).items;
  std::vector<Item> items;
  NameMap places;
  std::size_t effort = 0;
  for (const Type* type : alternatives) {
    Lister lister(schemas, *type);
    if (effort += lister.items.size(); effort > kMostItemsOfAllTypes) {
      fail_at(*element.node, "LIMIT_SCHEMA",
              {"the types that this element may take have more than ", kMostItemsOfAllTypes, " items together"});
    }
    for (Item& item : lister.items) {
      std::uint32_t& place = places[item.step()];
      if (place == 0) {
        items.push_back(std::move(item));
        place = static_cast<std::uint32_t>(items.size());
      }
      items[place - 1].only_for_types.push_back(type);
    }
  }
  for (Item& item : items) {
    if (item.only_for_types.size() >= alternatives.size()) item.only_for_types.clear();
  }
  return items;
}

}  // namespace rowtree::xsd
