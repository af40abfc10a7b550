// How rows are grouped in the element tree: which elements stand for rows, which are told apart by keys, and who keeps
// each total.
#pragma once

#include <algorithm>
#include <memory>
#include <string>
#include <vector>

#include "to_xml/mapped/element_tree.h"

namespace rowtree::mapped {

/// An element whose instances are made from rows, with the elements below it as far as the next scope. Below a scope
/// that has one instance per row there are no further ones, since one row fills each element once at most.
struct Scope {
  /// A column that tells instances apart, read as the slot reads it if there is one.
  struct Key {
    const Slot* slot = nullptr;
    std::size_t column = kNone;
  };

  const Element* element = nullptr;
  const Scope* parent = nullptr;
  std::size_t id = 0;
  /// Every row makes an instance of its own, which is written and forgotten.
  bool is_per_row = false;
  /// Its place among the parent's `children`.
  std::size_t place = 0;
  std::size_t children = 0;
  /// The scope in whose queue its rows wait. The branches of a repeating choice share one, to keep the rows' order.
  const Scope* queue = this;

  std::vector<const Element*> elements;
  /// The slots whose values an instance takes from a row.
  std::vector<const Slot*> values;
  std::vector<const Slot*> totals;
  std::vector<Key> keys;
};

/// What rows do with one element.
struct Placement {
  Scope* scope = nullptr;
  /// The column that must be filled.
  std::size_t when = kNone;
  /// Set for a row element.
  std::size_t row_rank = kNone;
  /// It is a row element, or has one below it.
  bool leads_to_rows = false;
  /// It is invalid without a row element.
  bool needs_rows = false;
  /// At or below it, a slot `decides`.
  bool has_cells = false;
  bool has_sums = false;
};

/// Where a sum, count or index gets its number.
struct Tally {
  /// Of a sum or count: the scope whose instances keep it, and its place among that scope's `totals`.
  const Scope* keeper = nullptr;
  std::size_t place = 0;
  std::vector<const Element*> counted;
  /// Of an index: the repeating element whose position it is.
  const Element* indexed = nullptr;
};

struct Grouping {
  [[nodiscard]] const Placement& of(const Element& element) const { return placements[element.id]; }
  [[nodiscard]] const Tally& of(const Slot& slot) const { return tallies[slot.id]; }
  [[nodiscard]] const Scope& scope_of(const Element& element) const { return *of(element).scope; }
  [[nodiscard]] bool starts_scope(const Element& element) const { return scope_of(element).element == &element; }
  /// How many instances the part holds is known only once all rows are read.
  [[nodiscard]] bool has_scopes(const Part& part) const {
    return std::ranges::any_of(part.all_elements, [&](const Element* element) { return starts_scope(*element); });
  }

  /// Each by id. The first scope is the top's, and the second the documents'.
  std::vector<std::unique_ptr<Scope>> scopes;
  std::vector<Placement> placements;
  std::vector<Tally> tallies;
  /// The paths of the row elements, given or inferred, and of those that could be.
  std::vector<std::string> row_paths;
  std::vector<std::string> row_choices;
};

Grouping group_rows(const ElementTree& tree, const Mapping& mapping, Problems& problems);

}  // namespace rowtree::mapped
