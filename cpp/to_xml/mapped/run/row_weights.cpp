#include "to_xml/mapped/run/row_weights.h"

namespace rowtree::mapped {

std::uint8_t RowWeights::steady_marks_of(const Element& element) const {
  std::uint8_t marks = 0;
  const bool names_its_type = element.names_type && !element.step->named("@xsi:type").empty();
  if (element.step != nullptr &&
      (element.step->link.kind == LinkKind::constant || element.step->link.kind == LinkKind::nil || names_its_type)) {
    marks |= kHasConstant;
  }
  for (const Slot* slot : element.slots) {
    if (slot->kind() == LinkKind::constant) marks |= kHasConstant;
    // An element whose text is a cell is written for that cell alone.
    const bool yields_to_text =
        slot->role == Slot::Role::attribute && element.step->link.kind == LinkKind::column && !element.type->is_mixed;
    // A formula that is the same for every row is a constant, but stands by itself as a computed value does.
    const bool is_computed =
        slot->kind() >= LinkKind::sum || (slot->kind() == LinkKind::constant && slot->link().formula != nullptr);
    if (is_computed && slot->role != Slot::Role::operand && !yields_to_text) marks |= kHasComputed;
  }
  if (element.step != nullptr && element.step->keeps_empty) marks |= kWanted;
  // A condition on an element without cells stands in for them.
  if (grouping_->of(element).when != kNone && !grouping_->of(element).has_cells) marks |= kHasFilledCell;
  return marks;
}

RowWeights::RowWeights(const ElementTree& tree, const Grouping& grouping, const Mapping& mapping, std::size_t table,
                       std::span<const PaddedView> cells)
    : tree_(&tree),
      grouping_(&grouping),
      cells_(cells),
      has_several_row_elements_((table == 0 ? grouping.row_paths.size() : mapping.tables[table].row_elements.size()) >
                                1),
      leads_to_rows_(tree.elements.size()) {
  for (const Element* element : tree.elements) {
    // A row writes its own table's scopes, and the way there.
    const Placement& placement = grouping.of(*element);
    const Scope& scope = *placement.scope;
    const bool is_open =
        element->id == 0 || (!is_closed(*element->parent) && (scope.is_common || mapping.sees(table, scope.table)) &&
                             std::ranges::find(scope.contributors, table) != scope.contributors.end());
    steady_marks_.push_back(is_open ? steady_marks_of(*element) : std::uint8_t{kBlocked});
    if (is_open && placement.when != kNone) guarded_elements_.push_back(element);
    if (!is_open || placement.row_rank == kNone || placement.row_table != table) continue;
    row_elements_.push_back(element);
    for (const Element* at = element; at != nullptr; at = at->parent) leads_to_rows_[at->id] = 1;
  }
}

void RowWeights::weigh_row() {
  marks_ = steady_marks_;
  for (const Element* element : guarded_elements_) {
    if (!cells_[grouping_->of(*element).when].empty()) continue;
    for (std::size_t id = element->id; id < element->end_id; ++id) marks_[id] = kBlocked;
  }
  choose_rows();
  for (std::size_t id = tree_->elements.size(); --id > 0;) weigh(*tree_->elements[id]);
}

/// Marks the row elements that this row gives: those it fills, or else the first that the conditions let it have.
void RowWeights::choose_rows() {
  const auto is_open = [&](const Element* element) { return !has(*element, kBlocked); };
  const auto fills = [&](const Element* row) {
    return std::ranges::any_of(tree_->at_and_below(*row), [&](const Element* element) {
      return is_open(element) &&
             (grouping_->of(*element).when != kNone ||
              std::ranges::any_of(element->slots, [&](const Slot* slot) { return is_filled(*slot); }));
    });
  };
  std::size_t first_open = kNone;
  bool fills_any = false;
  for (const Element* row : row_elements_) {
    if (!is_open(row)) continue;
    first_open = std::min(first_open, grouping_->of(*row).row_rank);
    if (has_several_row_elements_ && fills(row)) {
      marks_[row->id] |= kHasFilledCell;
      fills_any = true;
    }
  }
  for (const Element* row : row_elements_) {
    if (!fills_any && grouping_->of(*row).row_rank == first_open && is_open(row)) marks_[row->id] |= kHasFilledCell;
    if (!has(*row, kHasFilledCell)) marks_[row->id] = kBlocked;
  }

  const bool has_no_row = !row_elements_.empty() && first_open == kNone;
  is_left_out_ = has_no_row && std::ranges::none_of(guarded_elements_, [&](const Element* element) {
                   return is_open(element) && leads_to_rows_[element->id] == 0 &&
                          (element->max_occurs > 1 || grouping_->of(*element).has_sums);
                 });
  if (!has_no_row) return;
  for (const auto& scope : grouping_->scopes) {
    // A row that is left out still makes a group that can stand empty, such as an order without lines.
    const Element& element = *scope->element;
    const bool is_pointless = is_left_out_ && (leads_to_rows_[element.id] != 0 ? grouping_->of(element).needs_rows
                                                                               : grouping_->of(element).has_sums);
    if (is_pointless || (scope->is_per_row && element.id > 1)) marks_[element.id] = kBlocked;
  }
}

void RowWeights::weigh(const Element& element) {
  std::uint8_t marks = marks_[element.id];
  if ((marks & kBlocked) != 0) return;
  for (const Slot* slot : element.slots) {
    if (is_filled(*slot)) marks |= kHasFilledCell;
  }
  if ((marks & (kHasFilledCell | kHasComputed)) != 0 ||
      ((marks & kHasConstant) != 0 && !grouping_->of(element).has_cells)) {
    marks |= kWanted;
  } else if (leads_to_rows_[element.id] != 0 && element.id > 1 && grouping_->starts_scope(element) && !is_left_out_ &&
             has_several_row_elements_) {
    // It is for the rows of another row element.
    marks = kBlocked;
  }
  marks_[element.id] = marks;
  marks_[element.parent->id] |= marks & (kHasFilledCell | kHasComputed | kHasConstant);
}

int RowWeights::of(const Part& part) const {
  int weight = 0;
  for (const Element* element : part.all_elements) {
    const std::uint8_t marks = marks_[element->id];
    if ((marks & kWanted) != 0) weight = std::max(weight, (marks & kHasFilledCell) != 0 ? 2 : 1);
  }
  return weight;
}

}  // namespace rowtree::mapped
