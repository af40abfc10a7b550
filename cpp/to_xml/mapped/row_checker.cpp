// Speed: warm
#include "to_xml/mapped/row_checker.h"

#include <algorithm>
#include <utility>

#include "base/text.h"

namespace rowtree::mapped {
namespace {

/// A shape is as large as the element tree, so a large one keeps fewer.
constexpr std::size_t kMostKnownShapes = 509;
constexpr std::size_t kMostKnownItems = 1U << 20;
/// A cell that is longer names no type, and is not worth keeping.
constexpr std::size_t kLongestTypeName = 1000;

bool is_blank(std::string_view cell) {
  return cell.empty() || ((cell.front() <= ' ' || cell.front() > '~') && trimmed(cell).empty());
}

}  // namespace

RowChecker::RowChecker(const CompiledMapping& mapping, ItemReader& items)
    : mapping_(&mapping),
      grouping_(&mapping.grouping),
      fields_(mapping.links.fields()),
      items_(&items),
      cells_(fields_.size()),
      shaper_(mapping, cells_),
      known_shapes_(
          std::min(1 + kMostKnownItems / (mapping.tree.elements.size() + mapping.tree.slots.size()), kMostKnownShapes)),
      amounts_(fields_.size()),
      readings_(mapping.tree.slots.size()),
      contents_(mapping.tree) {
  std::vector<std::uint8_t> is_used(fields_.size());
  const auto use = [&](std::size_t column) {
    if (column != kNone && std::exchange(is_used[column], 1) == 0) used_columns_.push_back(column);
  };
  for (const Slot* slot : mapping.tree.slots) {
    use(slot->link().column);
    if (slot->role == Slot::Role::type_name) type_columns_.push_back(slot->link().column);
  }
  for (const auto& scope : grouping_->scopes) {
    for (const Scope::Key& key : scope->keys) use(key.column);
  }
  for (const Placement& placement : grouping_->placements) use(placement.when);
}

// This folder is compiled for size, so the functions that run for every row ask for inlining.
[[gnu::flatten]] bool RowChecker::check(const table::Record& record, std::uint64_t row_number) {
  take_cells(record);
  const RowShape& shape = find_shape();
  if (!shape.fault.cause.empty()) return refuse(shape.fault);
  ++turn_;
  characters_removed_ = 0;
  is_left_out_ = shape.is_left_out;
  std::ranges::copy(shape.presence, contents_.presence.begin());
  std::ranges::fill(contents_.values, PaddedView());
  for (const Slot* slot : shape.slots) {
    const Link& link = slot->link();
    const bool is_filled = link.column == kNone         ? fill_number(*slot, row_number)
                           : link.kind == LinkKind::sum ? fill_sum(*slot)
                                                        : fill_cell(*slot);
    if (!is_filled) return false;
  }
  return true;
}

void RowChecker::take_cells(const table::Record& record) {
  row_ = record.row;
  const std::span<const PaddedView> cells = row_->cells;
  outline_.clear();
  char* is_filled = outline_.reserve(used_columns_.size());
  for (const std::size_t column : used_columns_) {
    const table::Field& field = fields_[column];
    // A typed field's value is respelt, and its item may want the cell as written.
    const bool is_respelt = field.type != table::Type::text && field.column < cells.size();
    const PaddedView cell = is_respelt ? cells[field.column] : record.values[column];
    cells_[column] = is_blank(cell) ? PaddedView() : cell;
    *is_filled++ = cells_[column].empty() ? 0 : 1;
  }
  outline_.commit(is_filled);
}

const RowShape& RowChecker::find_shape() {
  bool is_kept = true;
  for (const std::size_t column : type_columns_) {
    is_kept &= cells_[column].size() <= kLongestTypeName;
    append_size(outline_, cells_[column].size());
    if (is_kept) outline_.append(cells_[column]);
  }
  std::size_t hash = 0;
  for (const char byte : outline_.view()) hash = hash * 3 + static_cast<unsigned char>(byte);
  KnownShape& known = known_shapes_[hash % known_shapes_.size()];
  if (!is_kept || known.shape.presence.empty() || !same_name(outline_.view(), known.outline.view())) {
    std::swap(known.outline, outline_);
    shaper_.decide(known.shape);
  }
  return known.shape;
}

bool RowChecker::fill_cell(const Slot& slot) {
  const std::size_t column = slot.link().column;
  if (!cells_[column].empty()) {
    Reading& reading = readings_[slot.id];
    if (is_second_pass_ && reading.is_verbatim) {
      contents_.values[slot.id] = cells_[column];
      return true;
    }
    if (!items_->read(slot, cells_[column], fields_[column].spelling_in(*row_), reading)) return refuse_value(slot);
    contents_.values[slot.id] = reading.value.view();
    characters_removed_ += reading.characters_removed;
    if (!reading.value.empty()) return true;
  }
  const bool is_required = slot.is_required || slot.role == Slot::Role::document_id;
  return !is_required || slot.has_fallback || refuse_blank(slot);
}

bool RowChecker::fill_sum(const Slot& slot) {
  const std::size_t column = slot.link().column;
  Amount& amount = amounts_[column];
  if (is_second_pass_ && !amount.was_refused && !grouping_->of(slot).keeper->is_per_row) return true;
  if (std::exchange(amount.turn, turn_) != turn_) {
    amount.text.clear();
    const std::string_view cell = is_left_out_ ? "" : trimmed(cells_[column]);
    if (!cell.empty() && !items_->read_amount(slot.type, cell, fields_[column].spelling_in(*row_), amount.text)) {
      amount.was_refused = true;
      return refuse_value(slot);
    }
  }
  return !grouping_->of(slot).keeper->is_per_row ||
         fill_computed(slot, amount.text.empty() ? std::string_view("0") : amount.text.view());
}

/// A count within the row, or the id of a document that no column names.
bool RowChecker::fill_number(const Slot& slot, std::uint64_t row_number) {
  if (slot.role == Slot::Role::document_id) {
    return mapping_->mapping.documents == Documents::all || fill_computed(slot, concat({row_number}));
  }
  const auto is_present = [&](const Element* element) { return contents_.presence[element->id] != kAbsent; };
  return fill_computed(slot, concat({std::ranges::count_if(grouping_->of(slot).counted, is_present)}));
}

bool RowChecker::fill_computed(const Slot& slot, std::string_view text) {
  Reading& reading = readings_[slot.id];
  if (items_->read_exact(slot, text, reading)) {
    contents_.values[slot.id] = reading.value.view();
    return true;
  }
  return refuse({.code = "GENERATE_BAD_VALUE",
                 .cause = concat({"the computed value of ", slot.step->label(), ": ", items_->refusal().cause})});
}

bool RowChecker::refuse(const Fault& fault) {
  fault_ = fault;
  return false;
}

bool RowChecker::refuse_value(const Slot& slot) {
  refuse_cell(slot, "GENERATE_BAD_VALUE", ": ", items_->refusal().cause);
  fault_.remedies = items_->refusal().remedies;
  fault_.has_bad_date = items_->refused_moment();
  return false;
}

void RowChecker::refuse_cell(const Slot& slot, const char* code, std::string_view joint, const std::string& cause) {
  fault_ = {.code = code, .cause = concat({mapping_->describe_column(slot), joint, cause})};
  fault_.issues.push_back({mapping_->field_of(slot).name, std::string(cells_[slot.link().column]), code, cause});
}

bool RowChecker::refuse_blank(const Slot& slot) {
  refuse_cell(slot, "GENERATE_BLANK_ITEM", " ", "is blank, but it is required");
  const Scope& scope = grouping_->scope_of(*slot.element);
  const auto is_filled = [&](const Slot* other) { return other->decides && !cells_[other->link().column].empty(); };
  if (scope.id > 1 && std::ranges::none_of(scope.values, is_filled)) {
    fault_.remedies.emplace_back("when",
                                 concat({"can leave ", scope.element->first_step().path, " out for such rows"}));
  }
  return false;
}

}  // namespace rowtree::mapped
