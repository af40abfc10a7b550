// The first half of `RowFiller`: from a row's cells to each node's marks.
#include <algorithm>
#include <utility>

#include "generate/row_filler.h"
#include "generate/row_marks.h"
#include "table/text.h"

namespace rowtree::generate {
namespace {

constexpr std::uint8_t kInherited = kHasFilledCell | kHasComputed | kHasConstant;

bool is_blank(std::string_view cell) {
  return cell.empty() || ((cell.front() <= ' ' || cell.front() > '~') && table::trimmed(cell).empty());
}

std::uint8_t steady_marks_of(const Node& node) {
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

}  // namespace

RowFiller::RowFiller(const Plan& plan, std::span<const table::Field> fields, ItemReader& items)
    : plan_(&plan),
      fields_(fields),
      items_(&items),
      cells_(fields.size()),
      amounts_(fields.size()),
      readings_(plan.slots.size()),
      counts_(plan.nodes.size()),
      filling_(plan) {
  std::vector<std::uint8_t> is_used(fields.size());
  const auto use = [&](std::size_t column) {
    if (column != kNone && std::exchange(is_used[column], 1) == 0) used_columns_.push_back(column);
  };
  for (const Slot* slot : plan.slots) use(slot->link().column);
  for (const auto& scope : plan.scopes) {
    for (const Scope::Key& key : scope->keys) use(key.column);
  }
  for (const Node* node : plan.nodes) {
    use(node->when);
    steady_marks_.push_back(steady_marks_of(*node));
    if (node->when != kNone) guarded_nodes_.push_back(node);
    if (node->row_rank != kNone) row_nodes_.push_back(node);
  }
}

bool RowFiller::fill(const table::Record& record, std::uint64_t row_number) {
  const std::span<const PaddedView> cells = record.row->cells;
  for (const std::size_t column : used_columns_) {
    const table::Field& field = fields_[column];
    // A typed field's value is respelt, and its item may want the cell as written.
    const bool is_respelt = field.type != table::Type::text && field.column < cells.size();
    const PaddedView cell = is_respelt ? cells[field.column] : record.values[column];
    cells_[column] = is_blank(cell) ? PaddedView() : cell;
  }
  ++turn_;
  row_number_ = row_number;
  characters_removed_ = 0;
  fault_.code = nullptr;
  std::ranges::fill(filling_.presence, kAbsent);
  std::ranges::fill(filling_.values, PaddedView());

  marks_ = steady_marks_;
  for (const Node* node : guarded_nodes_) {
    if (!cells_[node->when].empty()) continue;
    for (std::size_t id = node->id; id < node->end_id; ++id) marks_[id] = kBlocked;
  }
  choose_rows();
  for (std::size_t id = plan_->nodes.size(); --id > 0;) weigh(*plan_->nodes[id]);

  filling_.presence[0] = kPresent;
  if ((marks_[1] & kBlocked) != 0) {
    is_left_out_ = true;
    return true;
  }
  visit(plan_->root());
  for (const auto& scope : plan_->scopes) {
    if (!scope->is_per_row) continue;
    for (const Slot* slot : scope->totals) {
      if (slot->kind() != Link::Kind::count || filling_.presence[slot->node->id] == kAbsent) continue;
      const auto is_present = [&](const Node* node) { return filling_.presence[node->id] != kAbsent; };
      fill_computed(*slot, concat({std::ranges::count_if(slot->counted, is_present)}));
    }
  }
  return fault_.code == nullptr;
}

/// Marks the row elements that this row gives: those it fills, or else the first that `when` lets it have.
void RowFiller::choose_rows() {
  const auto is_open = [&](const Node* node) { return (marks_[node->id] & kBlocked) == 0; };
  const auto fills = [&](const Node* row) {
    return std::ranges::any_of(plan_->at_and_below(*row), [&](const Node* node) {
      return is_open(node) && (node->when != kNone || std::ranges::any_of(node->slots, [&](const Slot* slot) {
                                 return slot->decides && !cells_[slot->link().column].empty();
                               }));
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
  is_left_out_ = has_no_row && std::ranges::none_of(guarded_nodes_, [&](const Node* node) {
                   return is_open(node) && !node->leads_to_rows && (node->max_occurs > 1 || node->has_sums);
                 });
  if (!has_no_row) return;
  for (const auto& scope : plan_->scopes) {
    // A row that is left out still makes a group that can stand empty, such as an order without lines.
    const Node& node = *scope->node;
    const bool is_pointless = is_left_out_ && (node.leads_to_rows ? node.needs_rows : node.has_sums);
    if (is_pointless || (scope->is_per_row && node.id > 1)) marks_[node.id] = kBlocked;
  }
}

void RowFiller::weigh(const Node& node) {
  std::uint8_t marks = marks_[node.id];
  if ((marks & kBlocked) != 0) return;
  for (const Slot* slot : node.slots) {
    if (slot->decides && !cells_[slot->link().column].empty()) marks |= kHasFilledCell;
  }
  if ((marks & (kHasFilledCell | kHasComputed)) != 0 || ((marks & kHasConstant) != 0 && !node.has_cells)) {
    marks |= kWanted;
  } else if (node.leads_to_rows && node.id > 1 && node.starts_scope() && !is_left_out_ && plan_->row_paths.size() > 1) {
    // It is for the rows of another row element.
    marks = kBlocked;
  }
  marks_[node.id] = marks;
  marks_[node.parent->id] |= marks & kInherited;
}

/// 2 for a filled cell, 1 for only computed values or constants, 0 for nothing to write.
int RowFiller::weight_of(const Part& part) const {
  int weight = 0;
  for (const Node* node : part.all_nodes) {
    const std::uint8_t marks = marks_[node->id];
    if ((marks & kWanted) != 0) weight = std::max(weight, (marks & kHasFilledCell) != 0 ? 2 : 1);
  }
  return weight;
}

}  // namespace rowtree::generate
