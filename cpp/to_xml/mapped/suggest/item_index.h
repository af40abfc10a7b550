// Finds the items that a heading fits, without listing the schema's paths, which may run to millions.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "base/name_table.h"
#include "pipeline/field.h"
#include "xsd/model/schema_set.h"

namespace rowtree::mapped {

/// In lower case, without punctuation and spaces.
std::string letters_of(std::string_view text);

/// A heading fits an item when it spells the item's name, or the end of its path, letter case and punctuation aside:
/// "Payee name" fits `Payment/Payee/Name`.
class ItemIndex {
 public:
  ItemIndex(xsd::SchemaSet& schemas, const xsd::Element& root);

  struct Matches {
    /// Some of the paths, shallow ones first.
    std::vector<std::string> paths;
    /// The schema has no other that fits.
    bool is_unique = false;
  };
  [[nodiscard]] Matches find(const table::Field& field) const;

  static constexpr std::uint32_t kNoHolder = UINT32_MAX;

  struct Item {
    /// With `@` for an attribute.
    std::string name;
    std::string letters;
    std::uint32_t holder = 0;
    /// Null when it holds no text.
    const xsd::SimpleType* text = nullptr;
    /// The holder of its own items.
    std::uint32_t inner = kNoHolder;
    /// The next item with the same `letters`, or 0.
    std::uint32_t namesake = 0;
    /// A branch of a required choice is not.
    bool is_optional = false;
  };

  /// A type that has items. Its items are adjacent.
  struct Holder {
    const xsd::Type* type = nullptr;
    /// The last step of the shortest path to an element of this type.
    std::uint32_t first_reached_by = 0;
    std::uint32_t first_item = 0;
    std::uint32_t end_item = 0;
    /// More than one path leads to it, not counting those that go round in a recursive type.
    bool is_shared = false;
    /// And elements of several names have it, as a debtor and a creditor are both parties.
    bool has_roles = false;
  };

  [[nodiscard]] std::span<const Item> items() const { return items_; }
  [[nodiscard]] std::span<const Holder> holders() const { return holders_; }
  /// Of the element at `path`. Null if it has no items, or once `steps_left` is used up.
  const Holder* holder_at(std::string_view path, std::size_t& steps_left) const;

 private:
  struct Search {
    const table::Field* field = nullptr;
    std::vector<std::string> paths;
    std::size_t steps_left = 0;
  };

  void add_items(xsd::SchemaSet& schemas, std::uint32_t holder);
  void add_elements(xsd::SchemaSet& schemas, const xsd::Particle& particle, std::uint32_t holder, bool is_optional);
  void add_element(xsd::SchemaSet& schemas, const xsd::Element& element, std::uint32_t holder, bool is_optional);
  bool add_item(Item item);
  void mark_shared();
  [[nodiscard]] std::string path_of(std::uint32_t holder) const;
  void follow(const Item& item, const std::string& path, std::string_view rest, Search& search) const;

  /// Holder 0 is the root's type, and item 0 is a blank.
  std::vector<Holder> holders_;
  std::vector<Item> items_;
  NameMap holders_by_address_;
  NameMap names_in_holder_;
  NameMap first_item_by_letters_;
};

}  // namespace rowtree::mapped
