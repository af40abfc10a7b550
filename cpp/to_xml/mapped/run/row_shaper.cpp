#include "to_xml/mapped/run/row_shaper.h"

#include <algorithm>

#include "base/hints.h"
#include "base/text.h"
#include "to_xml/mapped/run/occurrences.h"

namespace rowtree::mapped {

void RowShaper::refuse(const char* code, Pieces cause) {
  if (shape_->fault.cause.empty()) shape_->fault = {.code = code, .cause = concat(cause)};
}

ROWTREE_APART void RowShaper::decide(RowShape& shape) {
  shape_ = &shape;
  shape.presence.assign(counts_.size(), kAbsent);
  shape.presence[0] = kPresent;
  shape.slots.clear();
  shape.conditions.clear();
  shape.fault.cause.clear();
  weights_.weigh_row();
  shape.is_left_out = weights_.is_left_out();
  if (!weights_.has(mapping_->tree.root(), kBlocked)) visit(mapping_->tree.root());
  for (const Slot* slot : grouping_->computed) {
    const Tally& tally = grouping_->of(*slot);
    const bool is_rows = slot->kind() == LinkKind::sum ? tally.table == table_ : !tally.is_late;
    if (is_rows && is_written(*slot, shape.presence)) shape.slots.push_back(slot);
  }
}

void RowShaper::visit(const Element& element) {
  bool is_nil = element.declaration != nullptr && element.step->link.kind == LinkKind::nil;
  if (element.may_be_nil) {
    const Link& text = element.step->link;
    is_nil = text.kind == LinkKind::column ? cells_[text.column].empty() : text.kind == LinkKind::none;
    for (const Element* child : element.children) is_nil &= !weights_.has(*child, kWanted);
    // An element without a link is here for its default, or as the empty shell that the schema requires.
    is_nil &= text.kind == LinkKind::column || std::ranges::any_of(element.children, &Element::is_mapped);
  }
  shape_->presence[element.id] = is_nil ? kNil : kPresent;
  for (const Slot* slot : element.slots) {
    const bool is_addend = slot->kind() == LinkKind::constant && !grouping_->of(*slot).totals.empty();
    if ((slot->kind() == LinkKind::column || is_addend) && is_written(*slot, shape_->presence))
      shape_->slots.push_back(slot);
  }
  if (const std::size_t when = grouping_->of(element).when;
      when != kNone && mapping_->columns[when].formula != nullptr) {
    shape_->conditions.push_back(&element);
  }
  if (element.has_variants) visit_variant(element);
  if (is_nil) return;
  for (const Part& part : element.content) visit_part(part);
}

void RowShaper::visit_variant(const Element& element) {
  const Slot& type_slot = *element.slots.front();
  std::string_view name = trimmed(cells_[type_slot.link().column]);
  name.remove_prefix(name.find(':') + 1);
  const auto found = std::ranges::find_if(element.children, [&](const Element* variant) {
    return name.empty() ? !variant->names_type : variant->type->name.local == name;
  });
  if (found == element.children.end()) {
    std::vector<std::string> names;
    names.reserve(element.children.size());
    for (const Element* variant : element.children) names.emplace_back(variant->type->name.local);
    refuse(name.empty() ? "GENERATE_BLANK_ITEM" : "GENERATE_BAD_VALUE",
           {mapping_->describe_column(type_slot), " is ", name.empty() ? "blank" : excerpt(name), ", but must be ",
            list_choices(names)});
    return;
  }
  const Element& variant = **found;
  const std::string_view type_name = variant.type->name.local;
  if (!variant.lack.empty()) {
    refuse("GENERATE_UNLINKED_ITEM", {mapping_->describe_column(type_slot), ": the type ", type_name, " requires ",
                                      variant.lack, ", which has no link"});
    return;
  }
  for (const Slot* slot : variant.foreign_cells) {
    if (weights_.is_filled(*slot)) {
      refuse("GENERATE_OUTSIDE_TYPE", {mapping_->describe_column(*slot), " is filled, but the row's xsi:type, ",
                                       type_name, ", has no such item"});
    }
  }
  visit(variant);
}

void RowShaper::visit_run(const Part& run) {
  // Other rows may bring the rest of a scope's instances.
  std::size_t missing = grouping_->has_scopes(run) ? std::min(run.min_occurs, 1U) : run.min_occurs;
  const Element* blocked = nullptr;
  for (const Element* element : run.elements) {
    if (weights_.has(*element, kBlocked)) blocked = element;
    if (!weights_.has(*element, kWanted)) continue;
    visit(*element);
    if (missing > 0) --missing;
  }
  if (missing == 0 || (blocked != nullptr && grouping_->has_scopes(run))) return;
  for (const Element* element : run.elements) {
    if (missing == 0 || weights_.has(*element, kWanted | kBlocked)) continue;
    visit(*element);
    --missing;
  }
  if (missing > 0 && blocked != nullptr) {
    const std::string_view path = blocked->first_step().path;
    if (const std::size_t when = grouping_->of(*blocked).when; when == kNone) {
      refuse("GENERATE_BLANK_ITEM", {"the row has nothing for ", path, ", which is required"});
    } else {
      refuse("GENERATE_BLANK_ITEM",
             {mapping_->columns.describe(when), mapping_->columns[when].formula != nullptr ? " is false" : " is blank",
              ", and as a condition leaves out ", path, ", which is required"});
    }
  }
}

void RowShaper::visit_choice(const Part& choice) {
  const int weight = weights_.of(choice);
  const bool repeats = choice.max_occurs > 1 || choice.is_in_repeating_choice;
  if (choice.branches.size() == 1) {
    if (weight > 0 || choice.min_occurs > 0) visit_part(choice.branches.front());
  } else if (weight > 0 && repeats) {
    for (const Part& branch : choice.branches) {
      if (weights_.of(branch) > 0) visit_part(branch);
    }
  } else if (weight > 0) {
    if (const Part* branch = choose_branch(choice, weight)) visit_part(*branch);
  } else if (choice.min_occurs > 0) {
    const auto is_left_to_others = [&](const Element* element) {
      return grouping_->starts_scope(*element) && weights_.has(*element, kBlocked);
    };
    if (std::ranges::any_of(choice.all_elements, is_left_to_others)) return;
    refuse("GENERATE_BLANK_ITEM", {"the schema requires ", list_elements(choice), ", but the row fills none"});
  }
  // The bounds of the outermost repeating choice depend on all its elements together.
  const bool needs_count = choice.max_occurs > 1 && !choice.is_in_repeating_choice;
  if (!needs_count || grouping_->has_scopes(choice) || !shape_->fault.cause.empty()) return;
  for (const Element* element : choice.all_elements)
    counts_[element->id] = shape_->presence[element->id] != kAbsent ? 1 : 0;
  if (const std::string wrong = check_occurrences(choice, counts_); !wrong.empty())
    refuse("GENERATE_OCCURRENCES", {wrong});
}

/// The heaviest branch. Several may have places for the same links, as in `(a, b?) | b`: then it is the first with a
/// place for every filled cell, and best one that lacks nothing.
const Part* RowShaper::choose_branch(const Part& choice, int weight) {
  const auto is_heaviest = [&](const Part& branch) { return weights_.of(branch) == weight; };
  const auto first = std::ranges::find_if(choice.branches, is_heaviest);
  const auto second = std::find_if(first + 1, choice.branches.end(), is_heaviest);
  if (second == choice.branches.end()) return &*first;

  const auto is_missing = [&](const Element* element) {
    return element->is_required && element->is_mapped && !weights_.has(*element, kWanted);
  };
  const Part* chosen = nullptr;
  for (const Part& branch : choice.branches) {
    const auto is_outside = [&](const Part& other) {
      return is_heaviest(other) && first_reason_outside(other, branch) != nullptr;
    };
    if (!is_heaviest(branch) || std::ranges::any_of(choice.branches, is_outside)) continue;
    if (std::ranges::none_of(branch.all_elements.front()->children, is_missing)) return &branch;
    if (chosen == nullptr) chosen = &branch;
  }
  if (chosen != nullptr) return chosen;

  const auto describe = [&](const Part& branch, const Part& other) {
    const Element* reason = first_reason_outside(branch, other);
    if (reason == nullptr) reason = branch.all_elements.front();
    for (const Element* element : mapping_->tree.at_and_below(*reason)) {
      for (const Slot* slot : element->slots) {
        if (weights_.is_filled(*slot)) return mapping_->describe_column(*slot);
      }
    }
    return reason->first_step().path;
  };
  refuse("GENERATE_CHOICE", {describe(*first, *second), " and ", describe(*second, *first),
                             " are both filled, but the schema allows only one of them"});
  return nullptr;
}

/// An element that is wanted in `branch` and has no place in `other`.
const Element* RowShaper::first_reason_outside(const Part& branch, const Part& other) const {
  const auto elements_of = [&](const Part& part) {
    const std::size_t first = part.all_elements.front()->id;
    return std::span(mapping_->tree.elements).subspan(first, part.all_elements.back()->end_id - first);
  };
  const bool has_cells = weights_.of(branch) == 2;
  for (const Element* element : elements_of(branch)) {
    if (element->step == nullptr || !weights_.has(*element, has_cells ? kHasFilledCell : kWanted)) continue;
    if (std::ranges::find(elements_of(other), element->step, &Element::step) == elements_of(other).end())
      return element;
  }
  return nullptr;
}

}  // namespace rowtree::mapped
