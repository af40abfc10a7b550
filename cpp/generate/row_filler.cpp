// The second half of `RowFiller`: from the marks to what is written.
#include "generate/row_filler.h"

#include <algorithm>

#include "generate/occurrences.h"
#include "generate/row_marks.h"
#include "table/text.h"

namespace rowtree::generate {

void RowFiller::refuse(const char* code, Pieces reason) {
  if (fault_.code == nullptr) fault_ = {.code = code, .reason = concat(reason)};
}

std::string RowFiller::column_of(const Slot& slot) const {
  return concat({"column ", excerpt(fields_[slot.link().column].name), " (", slot.step->label(), ")"});
}

void RowFiller::visit(const Node& node) {
  bool is_nil = node.is_always_nil;
  if (node.may_be_nil) {
    const Link& text = node.step->link;
    is_nil = text.kind == Link::Kind::column ? cells_[text.column].empty() : text.kind == Link::Kind::none;
    for (const Node* child : node.children) is_nil &= (marks_[child->id] & kWanted) == 0;
    // An element without a link is here for its default, or as the empty shell that the schema requires.
    is_nil &= text.kind == Link::Kind::column || std::ranges::any_of(node.children, &Node::is_mapped);
  }
  filling_.presence[node.id] = is_nil ? kNil : kPresent;
  for (const Slot* slot : node.slots) {
    if (!is_nil || slot->role != Slot::Role::text) fill_slot(*slot);
  }
  if (node.has_variants) visit_variant(node);
  if (is_nil) return;
  for (const Part& part : node.content) visit_part(part);
}

void RowFiller::fill_slot(const Slot& slot) {
  if (slot.kind() == Link::Kind::sum) fill_sum(slot);
  if (slot.kind() != Link::Kind::column) return;
  const std::size_t column = slot.link().column;
  if (column == kNone) {
    fill_computed(slot, plan_->documents == Documents::row ? concat({row_number_}) : "1");
    return;
  }
  if (!cells_[column].empty()) {
    Reading& reading = readings_[slot.id];
    if (!items_->read(slot, cells_[column], fields_[column].spelling, reading)) {
      const bool is_first = fault_.code == nullptr;
      refuse("GENERATE_BAD_VALUE", {column_of(slot), ": ", items_->refusal()});
      if (is_first) fault_.has_bad_date = items_->refused_moment();
      return;
    }
    filling_.values[slot.id] = reading.value.view();
    characters_removed_ += reading.characters_removed;
  }
  const bool is_required = slot.is_required || slot.role == Slot::Role::document_id;
  if (is_required && !slot.has_fallback && filling_.values[slot.id].empty()) {
    const Node& owner = *slot.node->scope->node;
    const bool is_all_blank = owner.id > 1 && std::ranges::none_of(slot.node->scope->values, [&](const Slot* other) {
                                return other->decides && !cells_[other->link().column].empty();
                              });
    refuse("GENERATE_BLANK_ITEM",
           {column_of(slot), " is blank, but it is required",
            is_all_blank ? concat({"; `when` can leave ", owner.first_step().path, " out for such rows"}) : ""});
  }
}

void RowFiller::fill_sum(const Slot& slot) {
  const std::size_t column = slot.link().column;
  Amount& amount = amounts_[column];
  if (amount.turn != turn_) {
    amount.turn = turn_;
    amount.text.clear();
    if (!is_left_out_ && !cells_[column].empty() &&
        !items_->read_amount(table::trimmed(cells_[column]), fields_[column].spelling, amount.text)) {
      refuse("GENERATE_BAD_VALUE", {column_of(slot), ": ", items_->refusal()});
    }
  }
  if (slot.keeper->is_per_row) fill_computed(slot, amount.text.empty() ? std::string_view("0") : amount.text.view());
}

void RowFiller::fill_computed(const Slot& slot, std::string_view text) {
  Reading& reading = readings_[slot.id];
  if (items_->read_exact(slot, text, reading)) {
    filling_.values[slot.id] = reading.value.view();
  } else {
    refuse("GENERATE_BAD_VALUE", {"the computed value of ", slot.step->label(), ": ", items_->refusal()});
  }
}

void RowFiller::visit_variant(const Node& node) {
  const Slot& type_slot = *node.slots.front();
  std::string_view name = filling_.values[type_slot.id];
  name.remove_prefix(name.find(':') + 1);
  const auto found = std::ranges::find_if(node.children, [&](const Node* variant) {
    return name.empty() ? variant->written_type == nullptr : variant->type->name.local == name;
  });
  if (found == node.children.end()) {
    std::vector<std::string> names;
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
    if (slot->decides && !cells_[slot->link().column].empty()) {
      refuse("GENERATE_OUTSIDE_TYPE",
             {column_of(*slot), " is filled, but the row's xsi:type, ", type_name, ", has no such item"});
    }
  }
  visit(variant);
}

void RowFiller::visit_run(const Part& run) {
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

void RowFiller::visit_choice(const Part& choice) {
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
  if (choice.has_scopes || !choice.needs_count || fault_.code != nullptr) return;
  for (const Node* node : choice.all_nodes) counts_[node->id] = filling_.presence[node->id] != kAbsent ? 1 : 0;
  if (const std::string wrong = check_occurrences(choice, counts_); !wrong.empty())
    refuse("GENERATE_OCCURRENCES", {wrong});
}

/// The heaviest branch. Several may have places for the same links, as in `(a, b?) | b`: then it is the first with a
/// place for every filled cell, and best one that lacks nothing.
const Part* RowFiller::choose_branch(const Part& choice, int weight) {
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
        if (slot->decides && !cells_[slot->link().column].empty()) return column_of(*slot);
      }
    }
    return reason->first_step().path;
  };
  refuse("GENERATE_CHOICE", {describe(*first, *second), " and ", describe(*second, *first),
                             " are both filled, but the schema allows only one of them"});
  return nullptr;
}

/// An element that is wanted in `branch` and has no place in `other`.
const Node* RowFiller::first_reason_outside(const Part& branch, const Part& other) const {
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
