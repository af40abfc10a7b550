// The first half of `RowShaper`: from a row's cells to each node's marks.
#include <algorithm>

#include "to_xml/mapped/row_shaper.h"

namespace rowtree::generate {

std::uint8_t RowShaper::steady_marks_of(const Node& node) {
  std::uint8_t marks = 0;
  const bool names_its_type = node.written_type != nullptr && !node.step->named("@xsi:type").empty();
  if (node.step != nullptr && (node.step->link.kind == Link::Kind::constant || node.is_always_nil || names_its_type)) {
    marks |= kHasConstant;
  }
  for (const Slot* slot : node.slots) {
    if (slot->kind() == Link::Kind::constant) marks |= kHasConstant;
    // An element whose text is a cell is written for that cell alone.
    const bool yields_to_text =
        slot->role == Slot::Role::attribute && node.step->link.kind == Link::Kind::column && !node.is_mixed;
    if (slot->kind() >= Link::Kind::sum && !yields_to_text) marks |= kHasComputed;
  }
  // A `when` on an element without cells stands in for them.
  if (node.when != kNone && !node.has_cells) marks |= kHasFilledCell;
  return marks;
}

RowShaper::RowShaper(const Plan& plan, std::span<const table::Field> fields, std::span<const PaddedView> cells)
    : plan_(&plan), fields_(fields), cells_(cells), counts_(plan.nodes.size()) {
  for (const Node* node : plan.nodes) {
    steady_marks_.push_back(steady_marks_of(*node));
    if (node->when != kNone) guarded_nodes_.push_back(node);
    if (node->row_rank != kNone) row_nodes_.push_back(node);
  }
}

void RowShaper::weigh_nodes() {
  marks_ = steady_marks_;
  for (const Node* node : guarded_nodes_) {
    if (!cells_[node->when].empty()) continue;
    for (std::size_t id = node->id; id < node->end_id; ++id) marks_[id] = kBlocked;
  }
  choose_rows();
  for (std::size_t id = plan_->nodes.size(); --id > 0;) weigh(*plan_->nodes[id]);
}

/// Marks the row elements that this row gives: those it fills, or else the first that `when` lets it have.
void RowShaper::choose_rows() {
  const auto is_open = [&](const Node* node) { return (marks_[node->id] & kBlocked) == 0; };
  const auto fills = [&](const Node* row) {
    return std::ranges::any_of(plan_->at_and_below(*row), [&](const Node* node) {
      return is_open(node) && (node->when != kNone ||
                               std::ranges::any_of(node->slots, [&](const Slot* slot) { return is_filled(*slot); }));
    });
  };
  std::size_t first_open = kNone;
  bool fills_any = false;
  for (const Node* row : row_nodes_) {
    if (!is_open(row)) continue;
    first_open = std::min(first_open, row->row_rank);
    if (plan_->row_paths.size() > 1 && fills(row)) {
      marks_[row->id] |= kHasFilledCell;
      fills_any = true;
    }
  }
  for (const Node* row : row_nodes_) {
    if (!fills_any && row->row_rank == first_open && is_open(row)) marks_[row->id] |= kHasFilledCell;
    if ((marks_[row->id] & kHasFilledCell) == 0) marks_[row->id] = kBlocked;
  }

  const bool has_no_row = !row_nodes_.empty() && first_open == kNone;
  shape_->is_left_out = has_no_row && std::ranges::none_of(guarded_nodes_, [&](const Node* node) {
                          return is_open(node) && !node->leads_to_rows && (node->max_occurs > 1 || node->has_sums);
                        });
  if (!has_no_row) return;
  for (const auto& scope : plan_->scopes) {
    // A row that is left out still makes a group that can stand empty, such as an order without lines.
    const Node& node = *scope->node;
    const bool is_pointless = shape_->is_left_out && (node.leads_to_rows ? node.needs_rows : node.has_sums);
    if (is_pointless || (scope->is_per_row && node.id > 1)) marks_[node.id] = kBlocked;
  }
}

void RowShaper::weigh(const Node& node) {
  std::uint8_t marks = marks_[node.id];
  if ((marks & kBlocked) != 0) return;
  for (const Slot* slot : node.slots) {
    if (is_filled(*slot)) marks |= kHasFilledCell;
  }
  if ((marks & (kHasFilledCell | kHasComputed)) != 0 || ((marks & kHasConstant) != 0 && !node.has_cells)) {
    marks |= kWanted;
  } else if (node.leads_to_rows && node.id > 1 && node.starts_scope() && !shape_->is_left_out &&
             plan_->row_paths.size() > 1) {
    // It is for the rows of another row element.
    marks = kBlocked;
  }
  marks_[node.id] = marks;
  marks_[node.parent->id] |= marks & (kHasFilledCell | kHasComputed | kHasConstant);
}

/// 2 for a filled cell, 1 for only computed values or constants, 0 for nothing to write.
int RowShaper::weight_of(const Part& part) const {
  int weight = 0;
  for (const Node* node : part.all_nodes) {
    const std::uint8_t marks = marks_[node->id];
    if ((marks & kWanted) != 0) weight = std::max(weight, (marks & kHasFilledCell) != 0 ? 2 : 1);
  }
  return weight;
}

}  // namespace rowtree::generate
