#include "to_xml/mapped/compile/grouping.h"

#include "to_xml/mapped/compile/group_values.h"
#include "to_xml/mapped/compile/table_scopes.h"
#include "to_xml/mapped/compile/tallies.h"

namespace rowtree::mapped {
namespace {

/// The step whose keys, condition and row rank apply to `element`. For a variant they apply to its parent.
const LinkStep* options_of(const Element& element) {
  return element.parent != nullptr && element.parent->has_variants ? nullptr : element.step;
}

/// What repeats when `element` does: itself, or a sequence around it. Null when it occurs once.
const Element* repeater_of(const Element& element) {
  const Element* at = &element;
  while (at->max_occurs == 1 && at->parent->step == nullptr) at = at->parent;
  return at->max_occurs > 1 ? at : nullptr;
}

/// Such as a note. Though it may repeat, it is no rival to the element that holds it as the one that stands for a row.
bool is_optional_value(const Element& element) {
  return !element.is_required && element.children.empty() && element.slots.size() == 1 &&
         element.slots[0]->role == Slot::Role::text;
}

void add_once(std::vector<std::string>& paths, const std::string& path) {
  if (std::ranges::find(paths, path) == paths.end()) paths.push_back(path);
}

class GroupingBuilder : Grouping {
 public:
  GroupingBuilder(const ElementTree& tree, const Mapping& mapping, Columns& columns, Problems& problems)
      : tree_(&tree), mapping_(&mapping), columns_(&columns), problems_(&problems), traits_(tree.elements.size()) {}

  Grouping build() {
    placements.resize(tree_->elements.size());
    tallies.resize(tree_->slots.size());
    for (const Element* element : tree_->elements) read_options(*element);
    for (const Slot* slot : tree_->slots) place_split(*slot);
    choose_row_elements();
    assign_scopes(tree_->top(), nullptr);
    for (const Slot* slot : tree_->slots) place_slot(*slot);
    for (const auto& scope : scopes) settle_keys(*scope);
    place_tallies(*this, *tree_, *problems_);
    assign_tables(*this, *mapping_, *columns_, *problems_);
    for (std::size_t id = tree_->elements.size(); id-- > 0;) summarize(*tree_->elements[id]);
    for (const auto& scope : scopes) scope->identity = identity_of(*scope, *this, *columns_);
    find_shared_amounts(*this, *tree_, *mapping_, *columns_, *problems_);
    return std::move(*this);
  }

 private:
  struct Traits {
    /// One element stands for any number of instances.
    bool repeats = false;
    /// The table whose rows it stands for, if any.
    std::size_t row_table = kNone;
    const LinkStep* keys = nullptr;
  };

  void read_options(const Element& element) {
    for (const Part& part : element.content) mark_repeats(part);
    const LinkStep* step = options_of(element);
    if (step == nullptr) return;
    placements[element.id] = {.when = step->when, .row_rank = step->row_rank, .row_table = step->row_table};
    const bool is_row = step->row_rank != kNone;
    const bool is_guest = is_row && step->row_table > 0;
    if (is_row && !is_guest) add_once(row_paths, step->path);
    if ((mapping_->documents == Documents::row && mapping_->tables.size() == 1) || (!step->has_keys && !is_row)) return;

    const Element* repeater = step->path.empty() ? nullptr : repeater_of(element);
    // Another table may have just one row for each of its parent's, such as an address.
    if (repeater == nullptr && is_guest && !step->path.empty()) repeater = &element;
    if (repeater == nullptr) {
      problems_->add(
          "GENERATE_BAD_GROUPING", step->path,
          {step->label(), " does not repeat, so it cannot ", step->has_keys ? "have keys" : "stand for a row"},
          {Remedy("documents", "can make a document of each row or group")});
      return;
    }
    Traits& traits = traits_[repeater->id];
    traits.repeats = true;
    if (is_row) traits.row_table = step->row_table;
    if (step->has_keys) traits.keys = step;
    if (traits.row_table != kNone && traits.keys != nullptr) {
      problems_->add("GENERATE_BAD_GROUPING", step->path,
                     {step->path, " stands for a row, and rows are never merged, so it takes no keys"});
    }
  }

  void mark_repeats(const Part& part) {
    for (const Part& branch : part.branches) mark_repeats(branch);
    if (part.elements.size() != 1) return;
    const Element& only = *part.elements.front();
    traits_[only.id].repeats = only.max_occurs > 1 && only.is_mapped && (only.step == nullptr || !only.step->is_pinned);
  }

  /// The nearest element that may repeat is written once for each piece, and so is no group.
  void place_split(const Slot& slot) {
    if (slot.kind() != LinkKind::column || slot.link().column == kNone) return;
    if ((*columns_)[slot.link().column].source != Column::Source::pieces) return;
    const Element* repeated = slot.element;
    while (repeated->max_occurs == 1) repeated = repeated->parent;
    bool is_taken = repeated->id == 1 || slot.role == Slot::Role::type_name;
    for (const Element* element : tree_->at_and_below(*repeated)) {
      Traits& traits = traits_[element->id];
      is_taken |= traits.keys != nullptr || traits.row_table != kNone || of(*element).split != nullptr;
    }
    if (is_taken) {
      problems_->add("GENERATE_BAD_LINK", slot.step->path,
                     {slot.step->label(), " cannot be split, as it has no element of its own that may repeat"});
      return;
    }
    for (const Element* element : tree_->at_and_below(*repeated)) {
      traits_[element->id].repeats = false;
      placements[element->id].split = &slot;
    }
    const auto is_namesake = [&](const Element* other) {
      return other != repeated && other->declaration == repeated->declaration;
    };
    tallies[slot.id].repeated = repeated;
    tallies[slot.id].most_pieces = repeated->max_occurs - static_cast<std::uint32_t>(std::ranges::count_if(
                                                              repeated->parent->children, is_namesake));
  }

  /// The slots with a column at or below `element`, without crossing an element that repeats.
  void add_own_cells(const Element& element, std::vector<const Slot*>& cells) const {
    for (const Slot* slot : element.slots) {
      if (slot->kind() == LinkKind::column) cells.push_back(slot);
    }
    for (const Element* child : element.children) {
      if (!traits_[child->id].repeats) add_own_cells(*child, cells);
    }
  }

  /// A wrong guess would merge rows that look alike, so the row element is inferred only when there is no rival.
  void choose_row_elements() {
    const auto has_keys = [&](const Element* element) { return traits_[element->id].keys != nullptr; };
    std::vector<const Element*> candidates;
    std::size_t end_of_candidate = 0;
    for (const Element* element : tree_->at_and_below(tree_->root()).subspan(1)) {
      std::vector<const Slot*> cells;
      if (traits_[element->id].repeats) add_own_cells(*element, cells);
      const auto is_mains = [&](const Slot* slot) {
        return slot->link().column == kNone || (*columns_)[slot->link().column].table == 0;
      };
      if (cells.empty() || !std::ranges::all_of(cells, is_mains) || is_in_other_table(*element) ||
          std::ranges::any_of(tree_->at_and_below(*element), has_keys)) {
        continue;
      }
      if (is_optional_value(*element) && element->id < end_of_candidate) continue;
      end_of_candidate = std::max(end_of_candidate, element->end_id);
      candidates.push_back(element);
      // A sequence goes by the name of one of its elements.
      const LinkStep* named = nullptr;
      for (const Element* at = cells.front()->element; at != element->parent; at = at->parent) {
        if (at->step != nullptr) named = at->step;
      }
      if (named != nullptr) add_once(row_choices, named->path);
    }
    if (!mapping_->tables[0].row_elements.empty() || mapping_->documents == Documents::row) return;
    if (row_choices.size() > 1) {
      problems_->add("GENERATE_ROW_ELEMENT", {},
                     {"several elements could stand for one row: ", list_choices(row_choices)},
                     {Remedy("rowElement", "says which")});
      return;
    }
    row_paths = row_choices;
    for (const Element* element : candidates) {
      placements[element->id].row_rank = 0;
      traits_[element->id].row_table = 0;
    }
  }

  [[nodiscard]] bool is_in_other_table(const Element& element) const {
    const std::size_t table = traits_[element.id].row_table;
    return (table != kNone && table > 0) || (element.parent != nullptr && is_in_other_table(*element.parent));
  }

  /// Whether anything in `element` needs the rows of a table below `table`. Its instances must then wait for them.
  [[nodiscard]] bool has_guests(const Element& element, std::size_t table) const {
    const auto is_guest = [&](std::size_t column) {
      return column != kNone && !mapping_->sees(table, (*columns_)[column].table);
    };
    return mapping_->tables.size() > 1 && std::ranges::any_of(tree_->at_and_below(element), [&](const Element* at) {
             const Traits& traits = traits_[at->id];
             return (traits.row_table != kNone && traits.row_table != table) ||
                    (traits.keys != nullptr && std::ranges::any_of(traits.keys->keys, is_guest)) ||
                    std::ranges::any_of(at->slots, [&](const Slot* slot) { return is_guest(slot->link().column); });
           });
  }

  void assign_scopes(const Element& element, Scope* scope) {
    const bool is_root = element.id == 1;
    const Traits& traits = traits_[element.id];
    // An element with a condition sees only some of its parent's rows, so it too has an instance of its own.
    if (scope == nullptr || (!scope->is_per_row && (is_root || traits.repeats || of(element).when != kNone))) {
      Scope* parent = scope;
      scope = scopes.emplace_back(std::make_unique<Scope>()).get();
      scope->element = &element;
      scope->parent = parent;
      scope->id = scopes.size() - 1;
      const std::size_t table = is_root && mapping_->documents == Documents::row ? 0 : traits.row_table;
      scope->is_per_row = table != kNone && !has_guests(element, table);
      if (parent != nullptr) scope->place = parent->children++;
    }
    placements[element.id].scope = scope;
    scope->elements.push_back(&element);
    for (const Element* child : element.children) assign_scopes(*child, scope);
  }

  void place_slot(const Slot& slot) {
    Placement& placement = placements[slot.element->id];
    placement.has_cells |= slot.decides;
    placement.has_sums |= slot.kind() == LinkKind::sum;
    if (slot.kind() == LinkKind::column) placement.scope->values.push_back(&slot);
  }

  void settle_keys(Scope& scope) {
    if (scope.id == 1) scope.keys.push_back({.slot = scope.element->slots.back()});
    const Traits& traits = traits_[scope.element->id];
    if (scope.id <= 1 || !traits.repeats || scope.is_per_row) return;
    if (traits.row_table != kNone) {
      scope.keys.push_back({.column = columns_->row_number(traits.row_table)});
    } else if (traits.keys == nullptr) {
      std::vector<const Slot*> cells;
      add_own_cells(*scope.element, cells);
      for (const Slot* slot : cells) scope.keys.push_back({.slot = slot});
      scope.has_implied_keys = true;
    } else {
      for (const std::size_t column : traits.keys->keys) {
        const auto reads_it = [&](const Slot* slot) {
          return slot->link().column == column && slot->role != Slot::Role::operand;
        };
        const auto found = std::ranges::find_if(scope.values, reads_it);
        scope.keys.push_back({.slot = found != scope.values.end() ? *found : nullptr, .column = column});
      }
    }
  }

  /// Called for children before their parent.
  void summarize(const Element& element) {
    Placement& own = placements[element.id];
    own.leads_to_rows = own.needs_rows = own.row_rank != kNone;
    for (const Element* child : element.children) {
      own.has_cells |= of(*child).has_cells;
      own.has_sums |= of(*child).has_sums;
      own.leads_to_rows |= of(*child).leads_to_rows;
      own.needs_rows |= of(*child).needs_rows && child->is_required;
    }
    for (const Part& part : element.content) {
      summarize(part);
      // Whichever branch is taken, it is a row's.
      const auto needs_rows = [&](const Element* child) { return of(*child).needs_rows; };
      own.needs_rows |= part.min_occurs > 0 && std::ranges::all_of(part.all_elements, needs_rows);
    }
  }

  void summarize(const Part& part) {
    for (const Part& branch : part.branches) summarize(branch);
    if (!part.elements.empty() && !has_scopes(part) && part.elements.size() < part.min_occurs) {
      const LinkStep& last = part.elements.back()->first_step();
      const std::size_t cut = last.path.rfind(last.name);
      problems_->open.push_back({join_path({}, concat({last.path.substr(0, cut), last.name}), last.position + 1)});
    }
    if (part.max_occurs != xsd::kUnbounded) return;
    const Scope* queue = nullptr;
    for (const Part& branch : part.branches) {
      if (branch.elements.size() != 1 || branch.min_occurs > 1) continue;
      Scope& scope = *of(*branch.elements.front()).scope;
      if (scope.element != branch.elements.front() || !scope.is_per_row) continue;
      if (queue == nullptr) queue = &scope;
      if (queue->table == scope.table) scope.queue = queue;
    }
  }

  const ElementTree* tree_;
  const Mapping* mapping_;
  Columns* columns_;
  Problems* problems_;
  std::vector<Traits> traits_;
};

}  // namespace

std::vector<std::size_t> Scope::naming_columns() const {
  std::vector<std::size_t> columns;
  for (const Key& key : keys) {
    if ((identity == nullptr || key.slot == identity) && key.source() != kNone) columns.push_back(key.source());
  }
  return columns;
}

Grouping group_rows(const ElementTree& tree, const Mapping& mapping, Columns& columns, Problems& problems) {
  return GroupingBuilder(tree, mapping, columns, problems).build();
}

}  // namespace rowtree::mapped
