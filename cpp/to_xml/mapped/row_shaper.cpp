// The second half of `RowShaper`: from the marks to what is written.
// Speed: warm
#include "to_xml/mapped/row_shaper.h"

#include <algorithm>

#include "to_xml/mapped/occurrences.h"
#include "table/text.h"

namespace rowtree::generate {

std::string describe_column(std::span<const table::Field> fields, const Slot& slot) {
  return concat({"column ", excerpt(fields[slot.link().column].name), " (", slot.step->label(), ")"});
}

void RowShaper::refuse(const char* code, Pieces reason) {
  if (shape_->fault.code == nullptr) shape_->fault = {.code = code, .reason = concat(reason)};
}

[[gnu::noinline]] void RowShaper::decide(RowShape& shape) {
  shape_ = &shape;
  shape.presence.assign(plan_->nodes.size(), kAbsent);
  shape.presence[0] = kPresent;
  shape.slots.clear();
  totals_.clear();
  shape.fault.code = nullptr;
  weigh_nodes();
  if ((marks_[1] & kBlocked) != 0) {
    shape.is_left_out = true;
  } else {
    visit(plan_->root());
  }
  for (const Slot* total : totals_) shape.slots.push_back(total);
}

void RowShaper::visit(const Node& node) {
  bool is_nil = node.is_always_nil;
  if (node.may_be_nil) {
    const Link& text = node.step->link;
    is_nil = text.kind == Link::Kind::column ? cells_[text.column].empty() : text.kind == Link::Kind::none;
    for (const Node* child : node.children) is_nil &= (marks_[child->id] & kWanted) == 0;
    // An element without a link is here for its default, or as the empty shell that the schema requires.
    is_nil &= text.kind == Link::Kind::column || std::ranges::any_of(node.children, &Node::is_mapped);
  }
  shape_->presence[node.id] = is_nil ? kNil : kPresent;
  for (const Slot* slot : node.slots) {
    if (is_nil && slot->role == Slot::Role::text) continue;
    if (slot->kind() == Link::Kind::column) shape_->slots.push_back(slot);
    if (slot->kind() == Link::Kind::sum || (slot->kind() == Link::Kind::count && slot->keeper->is_per_row)) {
      totals_.push_back(slot);
    }
  }
  if (node.has_variants) visit_variant(node);
  if (is_nil) return;
  for (const Part& part : node.content) visit_part(part);
}

void RowShaper::visit_variant(const Node& node) {
  const Slot& type_slot = *node.slots.front();
  std::string_view name = table::trimmed(cells_[type_slot.link().column]);
  name.remove_prefix(name.find(':') + 1);
  const auto found = std::ranges::find_if(node.children, [&](const Node* variant) {
    return name.empty() ? variant->written_type == nullptr : variant->type->name.local == name;
  });
  if (found == node.children.end()) {
    std::vector<std::string> names;
    names.reserve(node.children.size());
    for (const Node* variant : node.children) names.emplace_back(variant->type->name.local);
    refuse(
        name.empty() ? "GENERATE_BLANK_ITEM" : "GENERATE_BAD_VALUE",
        {column_of(type_slot), " is ", name.empty() ? "blank" : excerpt(name), ", but must be ", list_choices(names)});
    return;
  }
  const Node& variant = **found;
  const std::string_view type_name = variant.type->name.local;
  if (!variant.lack.empty()) {
    refuse("GENERATE_UNLINKED_ITEM",
           {column_of(type_slot), ": the type ", type_name, " requires ", variant.lack, ", which has no link"});
    return;
  }
  for (const Slot* slot : variant.foreign_cells) {
    if (is_filled(*slot)) {
      refuse("GENERATE_OUTSIDE_TYPE",
             {column_of(*slot), " is filled, but the row's xsi:type, ", type_name, ", has no such item"});
    }
  }
  visit(variant);
}

void RowShaper::visit_run(const Part& run) {
  // Other rows may bring the rest of a scope's instances.
  std::size_t missing = run.has_scopes ? std::min(run.min_occurs, 1U) : run.min_occurs;
  const Node* blocked = nullptr;
  for (const Node* node : run.nodes) {
    if ((marks_[node->id] & kBlocked) != 0) blocked = node;
    if ((marks_[node->id] & kWanted) == 0) continue;
    visit(*node);
    if (missing > 0) --missing;
  }
  if (missing == 0 || (blocked != nullptr && run.has_scopes)) return;
  for (const Node* node : run.nodes) {
    if (missing == 0 || (marks_[node->id] & (kWanted | kBlocked)) != 0) continue;
    visit(*node);
    --missing;
  }
  if (missing > 0 && blocked != nullptr) {
    const std::string_view path = blocked->first_step().path;
    if (blocked->when == kNone) {
      refuse("GENERATE_BLANK_ITEM", {"the row has nothing for ", path, ", which is required"});
    } else {
      refuse("GENERATE_BLANK_ITEM", {"column ", excerpt(fields_[blocked->when].name),
                                     " is blank, so `when` leaves out ", path, ", which is required"});
    }
  }
}

void RowShaper::visit_choice(const Part& choice) {
  const int weight = weight_of(choice);
  const bool repeats = choice.max_occurs > 1 || choice.is_in_repeating_choice;
  if (choice.branches.size() == 1) {
    if (weight > 0 || choice.min_occurs > 0) visit_part(choice.branches.front());
  } else if (weight > 0 && repeats) {
    for (const Part& branch : choice.branches) {
      if (weight_of(branch) > 0) visit_part(branch);
    }
  } else if (weight > 0) {
    if (const Part* branch = choose_branch(choice, weight)) visit_part(*branch);
  } else if (choice.min_occurs > 0) {
    const auto is_left_to_others = [&](const Node* node) {
      return node->starts_scope() && (marks_[node->id] & kBlocked) != 0;
    };
    if (std::ranges::any_of(choice.all_nodes, is_left_to_others)) return;
    refuse("GENERATE_BLANK_ITEM", {"the schema requires ", list_elements(choice), ", but the row fills none"});
  }
  if (choice.has_scopes || !choice.needs_count || shape_->fault.code != nullptr) return;
  for (const Node* node : choice.all_nodes) counts_[node->id] = shape_->presence[node->id] != kAbsent ? 1 : 0;
  if (const std::string wrong = check_occurrences(choice, counts_); !wrong.empty())
    refuse("GENERATE_OCCURRENCES", {wrong});
}

/// The heaviest branch. Several may have places for the same links, as in `(a, b?) | b`: then it is the first with a
/// place for every filled cell, and best one that lacks nothing.
const Part* RowShaper::choose_branch(const Part& choice, int weight) {
  const auto is_heaviest = [&](const Part& branch) { return weight_of(branch) == weight; };
  const auto first = std::ranges::find_if(choice.branches, is_heaviest);
  const auto second = std::find_if(first + 1, choice.branches.end(), is_heaviest);
  if (second == choice.branches.end()) return &*first;

  const auto is_missing = [&](const Node* node) {
    return node->is_required && node->is_mapped && (marks_[node->id] & kWanted) == 0;
  };
  const Part* chosen = nullptr;
  for (const Part& branch : choice.branches) {
    const auto is_outside = [&](const Part& other) {
      return is_heaviest(other) && first_reason_outside(other, branch) != nullptr;
    };
    if (!is_heaviest(branch) || std::ranges::any_of(choice.branches, is_outside)) continue;
    if (std::ranges::none_of(branch.all_nodes.front()->children, is_missing)) return &branch;
    if (chosen == nullptr) chosen = &branch;
  }
  if (chosen != nullptr) return chosen;

  const auto describe = [&](const Part& branch, const Part& other) {
    const Node* reason = first_reason_outside(branch, other);
    if (reason == nullptr) reason = branch.all_nodes.front();
    for (const Node* node : plan_->at_and_below(*reason)) {
      for (const Slot* slot : node->slots) {
        if (is_filled(*slot)) return column_of(*slot);
      }
    }
    return reason->first_step().path;
  };
  refuse("GENERATE_CHOICE", {describe(*first, *second), " and ", describe(*second, *first),
                             " are both filled, but the schema allows only one of them"});
  return nullptr;
}

/// An element that is wanted in `branch` and has no place in `other`.
const Node* RowShaper::first_reason_outside(const Part& branch, const Part& other) const {
  const auto nodes_of = [&](const Part& part) {
    const std::size_t first = part.all_nodes.front()->id;
    return std::span(plan_->nodes).subspan(first, part.all_nodes.back()->end_id - first);
  };
  const bool has_cells = weight_of(branch) == 2;
  for (const Node* node : nodes_of(branch)) {
    if (node->step == nullptr || (marks_[node->id] & (has_cells ? kHasFilledCell : kWanted)) == 0) continue;
    if (std::ranges::find(nodes_of(other), node->step, &Node::step) == nodes_of(other).end()) return node;
  }
  return nullptr;
}

}  // namespace rowtree::generate
