#include "to_xml/mapped/compile/tallies.h"

namespace rowtree::mapped {
namespace {

constexpr std::size_t kLongestChain = 200;

class TallyPlacer {
 public:
  TallyPlacer(Grouping& grouping, const ElementTree& tree, Problems& problems)
      : grouping_(&grouping), tree_(&tree), problems_(&problems), states_(tree.slots.size()) {}

  void run() {
    for (const Slot* slot : tree_->slots) place(*slot);
    // A formula whose result is blank may take its element away, which no count is told of; so counts come last.
    for (const bool counts : {false, true}) {
      for (const Slot* slot : tree_->slots) {
        if ((slot->kind() == LinkKind::count) == counts) order(*slot, 0);
      }
    }
  }

 private:
  enum class State : std::uint8_t { waiting, open, done };

  void place(const Slot& slot) {
    Tally& tally = grouping_->tallies[slot.id];
    if (slot.kind() == LinkKind::index) tally.indexed = &nearest_repeating(slot);
    if (slot.kind() != LinkKind::sum && slot.kind() != LinkKind::count && slot.kind() != LinkKind::total) return;
    Scope& keeper = *grouping_->of(slot.kind() == LinkKind::sum ? *slot.element : common_ancestor(slot)).scope;
    tally.keeper = &keeper;
    tally.place = keeper.totals.size();
    keeper.totals.push_back(&slot);
    for (const Slot* addend : tally.addends) grouping_->tallies[addend->id].totals.push_back(&slot);
    for (const Element* counted : tally.counted) {
      for (; counted != nullptr; counted = counted->parent) grouping_->placements[counted->id].is_counted = true;
    }
  }

  [[nodiscard]] const Element& nearest_repeating(const Slot& slot) const {
    // An element's text numbers the element itself only when nothing around it repeats.
    const Element* itself = nullptr;
    for (const Element* at = slot.element; at != &tree_->root(); at = at->parent) {
      if (at->max_occurs == 1) continue;
      if (slot.role != Slot::Role::text || at->step != slot.step) return *at;
      itself = at;
    }
    return itself != nullptr ? *itself : tree_->root();
  }

  /// Of the slot and of what it counts or totals, which it notes.
  const Element& common_ancestor(const Slot& slot) {
    Tally& tally = grouping_->tallies[slot.id];
    const bool is_count = slot.kind() == LinkKind::count;
    const std::string& path = slot.link().text;
    for (const Element* ancestor = slot.element; ancestor != nullptr; ancestor = ancestor->parent) {
      for (const Element* element : tree_->at_and_below(*ancestor)) {
        if (is_count && element != ancestor && element->step != nullptr && !element->parent->has_variants &&
            element->step->plain_path == path) {
          tally.counted.push_back(element);
        }
        for (const Slot* other : element->slots) {
          const bool is_linked = other->role <= Slot::Role::text && other->kind() != LinkKind::none;
          if (!is_count && is_linked && other->step->plain_path == path) tally.addends.push_back(other);
        }
      }
      if (!tally.counted.empty() || !tally.addends.empty()) return *ancestor;
    }
    refuse(slot, is_count ? concat({"counts ", path, ", which is not an element with a link at or under it"})
                          : concat({"totals ", path, ", which has no link"}));
    return *slot.element;
  }

  void order(const Slot& slot, std::size_t depth) {
    if (slot.kind() < LinkKind::sum || slot.kind() == LinkKind::index || states_[slot.id] == State::done) return;
    if (states_[slot.id] == State::open || depth > kLongestChain) {
      refuse(slot, depth > kLongestChain ? "ends too long a chain of totals" : "depends on its own value");
      return;
    }
    states_[slot.id] = State::open;
    Tally& tally = grouping_->tallies[slot.id];
    Scope& scope = *grouping_->of(*slot.element).scope;
    tally.is_late = !(tally.keeper != nullptr ? *tally.keeper : scope).is_per_row;
    for (const Slot* operand : slot.operands) {
      order(*operand, depth + 1);
      tally.is_late |= grouping_->of(*operand).is_late;
    }
    for (const Slot* addend : tally.addends) {
      order(*addend, depth + 1);
      // Rows are not held, so nothing can be added up that they learn only as they are written.
      const bool is_fleeting = grouping_->of(*addend).is_late && grouping_->scope_of(*addend->element).is_per_row;
      if (is_fleeting || addend->kind() == LinkKind::index) {
        refuse(slot,
               concat({"totals ", addend->step->path, ", whose value in each row is known only when it is written"}));
      }
    }
    if (!tally.is_late) scope.values.push_back(&slot);
    if (tally.is_late && slot.kind() == LinkKind::formula) scope.late_formulas.push_back(&slot);
    grouping_->computed.push_back(&slot);
    states_[slot.id] = State::done;
  }

  void refuse(const Slot& slot, std::string_view cause) {
    problems_->add("GENERATE_BAD_LINK", slot.step->path, {slot.step->label(), " ", cause});
  }

  Grouping* grouping_;
  const ElementTree* tree_;
  Problems* problems_;
  std::vector<State> states_;
};

}  // namespace

void place_tallies(Grouping& grouping, const ElementTree& tree, Problems& problems) {
  TallyPlacer(grouping, tree, problems).run();
}

}  // namespace rowtree::mapped
