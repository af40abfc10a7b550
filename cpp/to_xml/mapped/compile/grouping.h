// How rows are grouped in the element tree: which elements stand for rows, which are told apart by keys, which table
// fills each, and who keeps each total.
#pragma once

#include <algorithm>
#include <memory>
#include <string>
#include <vector>

#include "to_xml/mapped/compile/element_tree.h"

namespace rowtree::mapped {

/// An element whose instances are made from rows, with the elements below it as far as the next scope. Below a scope
/// that has one instance per row there are no further ones, since one row fills each element once at most.
struct Scope {
  /// A column that tells instances apart, read as the slot reads it if there is one.
  struct Key {
    const Slot* slot = nullptr;
    std::size_t column = kNone;

    [[nodiscard]] std::size_t source() const { return column != kNone ? column : slot->link().column; }
  };

  /// The columns that say which instance a row belongs to: that of `identity`, or else those of all keys.
  [[nodiscard]] std::vector<std::size_t> naming_columns() const;

  const Element* element = nullptr;
  const Scope* parent = nullptr;
  std::size_t id = 0;
  /// Every row makes an instance of its own, which is written and forgotten.
  bool is_per_row = false;
  /// The table whose rows make its instances.
  std::size_t table = 0;
  /// Neither it nor a scope between it and the root stands for rows or reads a column, so any table may fill it.
  bool is_common = true;
  /// The tables whose rows add anything at or below it.
  std::vector<std::size_t> contributors;
  /// Its keys are its own columns, since none were given.
  bool has_implied_keys = false;
  /// Of those, the one that says which thing an instance is, as an order's number does. Null if none seems to.
  const Slot* identity = nullptr;
  /// Its place among the parent's `children`.
  std::size_t place = 0;
  std::size_t children = 0;
  /// The scope in whose queue its rows wait. The branches of a repeating choice share one, to keep the rows' order.
  const Scope* queue = this;

  std::vector<const Element*> elements;
  /// The slots whose values an instance takes from a row.
  std::vector<const Slot*> values;
  std::vector<const Slot*> totals;
  /// The formulas that are evaluated when an instance is written.
  std::vector<const Slot*> late_formulas;
  std::vector<Key> keys;
};

/// What rows do with one element.
struct Placement {
  Scope* scope = nullptr;
  /// The column that must be filled.
  std::size_t when = kNone;
  /// Set for a row element.
  std::size_t row_rank = kNone;
  std::size_t row_table = 0;
  /// It is written once for each piece of this slot's value, or lies in an element that is.
  const Slot* split = nullptr;
  /// A slot counts it, or an element below it.
  bool is_counted = false;
  /// It is a row element, or has one below it.
  bool leads_to_rows = false;
  /// It is invalid without a row element.
  bool needs_rows = false;
  /// At or below it, a slot `decides`.
  bool has_cells = false;
  bool has_sums = false;
};

/// Where a computed slot gets its value, and where a slot's value goes.
struct Tally {
  /// Of a sum, count or total: the scope whose instances keep it, and its place among that scope's `totals`.
  const Scope* keeper = nullptr;
  std::size_t place = 0;
  /// Of a sum: it takes one amount from each row of this table.
  std::size_t table = 0;
  /// Of a sum: where a group of rows writes its column, as an order does its shipping cost. With `is_once`, only the
  /// group's first row adds to it.
  const Slot* shared = nullptr;
  bool is_once = false;
  std::vector<const Element*> counted;
  /// Of a total: the slots that it adds up. And of those, the totals.
  std::vector<const Slot*> addends;
  std::vector<const Slot*> totals;
  /// Of an index: the repeating element whose position it is.
  const Element* indexed = nullptr;
  /// The value is known only once all rows are read.
  bool is_late = false;
  /// Of a split column: the element that each piece makes, and how many there may be.
  const Element* repeated = nullptr;
  std::uint32_t most_pieces = 0;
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
  /// The sums, counts, totals and formulas, each after those that it reads.
  std::vector<const Slot*> computed;
  /// The paths of the main table's row elements, given or inferred, and of those that could be.
  std::vector<std::string> row_paths;
  std::vector<std::string> row_choices;
};

Grouping group_rows(const ElementTree& tree, const Mapping& mapping, Columns& columns, Problems& problems);

}  // namespace rowtree::mapped
