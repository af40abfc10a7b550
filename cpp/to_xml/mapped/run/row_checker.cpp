#include "to_xml/mapped/run/row_checker.h"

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

}  // namespace

RowValues::RowValues(const ElementTree& tree, std::size_t column_count)
    : amounts(column_count),
      readings(tree.slots.size()),
      made(readings.size()),
      addends(readings.size()),
      contents(tree) {}

RowChecker::RowChecker(const CompiledMapping& mapping, std::size_t table, const RowCells& cells, ItemReader& items,
                       ComputedValues& computed, RowValues& values)
    : mapping_(&mapping),
      grouping_(&mapping.grouping),
      table_(table),
      cells_(&cells),
      texts_(cells.texts()),
      items_(&items),
      computed_(&computed),
      shaper_(mapping, table, texts_),
      known_shapes_(
          std::min(1 + kMostKnownItems / (mapping.tree.elements.size() + mapping.tree.slots.size()), kMostKnownShapes)),
      values_(&values) {
  std::vector<std::uint8_t> is_used(texts_.size());
  const auto use = [&](std::size_t column) {
    if (column != kNone && std::exchange(is_used[column], 1) == 0) used_columns_.push_back(column);
  };
  for (const Element* element : mapping.tree.elements) {
    if (shaper_.weights().is_closed(*element)) continue;
    use(grouping_->of(*element).when);
    for (const Slot* slot : element->slots) {
      if (slot->decides) use(slot->link().column);
      if (slot->role == Slot::Role::type_name) type_columns_.push_back(slot->link().column);
    }
  }
}

// This file is compiled for size, so the functions that run for every row ask for inlining.
[[gnu::flatten]] bool RowChecker::check() {
  const RowShape& shape = find_shape();
  for (const Element* element : shape.conditions) {
    const std::size_t when = grouping_->of(*element).when;
    if (cells_->fault(when) != nullptr) return refuse_formula(when, element->first_step());
  }
  if (!shape.fault.cause.empty()) return refuse(shape.fault);
  ++values_->turn;
  characters_removed_ = 0;
  is_left_out_ = shape.is_left_out;
  std::ranges::copy(shape.presence, values_->contents.presence.begin());
  std::ranges::fill(values_->contents.values, PaddedView());
  for (const Slot* slot : shape.slots) {
    const Tally& tally = grouping_->of(*slot);
    const bool is_cell =
        slot->kind() == LinkKind::column && slot->role != Slot::Role::operand && tally.repeated == nullptr;
    if (!(is_cell ? fill_cell(*slot) : slot->kind() == LinkKind::sum ? fill_sum(*slot) : fill_other(*slot)))
      return false;
    if (!tally.totals.empty() && !tally.is_late && !fill_addend(*slot)) return false;
  }
  return true;
}

[[gnu::flatten]] const RowShape& RowChecker::find_shape() {
  outline_.clear();
  char* is_filled = outline_.reserve(used_columns_.size());
  for (const std::size_t column : used_columns_) *is_filled++ = texts_[column].empty() ? 0 : 1;
  outline_.commit(is_filled);
  bool is_kept = true;
  for (const std::size_t column : type_columns_) {
    is_kept &= texts_[column].size() <= kLongestTypeName;
    append_size(outline_, texts_[column].size());
    if (is_kept) outline_.append(texts_[column]);
  }
  std::size_t hash = 0;
  for (const char byte : outline_.view()) hash = hash * 3 + static_cast<unsigned char>(byte);
  std::unique_ptr<KnownShape>& place = known_shapes_[hash % known_shapes_.size()];
  if (!place) place = std::make_unique<KnownShape>();
  KnownShape& known = *place;
  if (!is_kept || known.shape.presence.empty() || !same_name(outline_.view(), known.outline.view())) {
    std::swap(known.outline, outline_);
    shaper_.decide(known.shape);
  }
  return known.shape;
}

bool RowChecker::fill_cell(const Slot& slot) {
  const std::size_t column = slot.link().column;
  if (column == kNone) return true;
  if (!texts_[column].empty()) {
    if (cells_->fault(column) != nullptr) return refuse_formula(column, *slot.step);
    Reading& reading = values_->readings[slot.id];
    if ((is_second_pass_ && reading.is_verbatim) || !items_->needs_reading(slot, texts_[column])) {
      values_->contents.values[slot.id] = texts_[column];
      return true;
    }
    if (!items_->read(slot, texts_[column], cells_->spelling(column), reading)) return refuse_value(slot);
    values_->contents.values[slot.id] = reading.value.view();
    // A parent's cells were counted with its own row.
    if (reading.characters_removed > 0 && grouping_->scope_of(*slot.element).table == table_)
      characters_removed_ += reading.characters_removed;
    if (!reading.value.empty()) return true;
  }
  // No place for a new row can be guessed: in a list of keys and values, each guess would part a pair.
  const bool is_required = slot.is_required || slot.role == Slot::Role::document_id ||
                           (slot.role == Slot::Role::order && grouping_->starts_scope(*slot.element));
  return !is_required || slot.has_fallback || refuse_blank(slot);
}

bool RowChecker::fill_sum(const Slot& slot) {
  const std::size_t column = slot.link().column;
  const bool is_late = grouping_->of(slot).is_late;
  RowValues::Amount& amount = values_->amounts[column];
  if (is_second_pass_ && !amount.was_refused && is_late) return true;
  if (std::exchange(amount.turn, values_->turn) != values_->turn) {
    text_.clear();
    const std::string_view cell = is_left_out_ || cells_->is_inherited(column) ? "" : trimmed(texts_[column]);
    if (!cell.empty() && !items_->read_amount(slot.type, cell, cells_->spelling(column), text_)) {
      amount.was_refused = true;
      return refuse_value(slot);
    }
    amount.value = cell.empty() ? Decimal() : Decimal(text_.view());
  }
  return is_late || fill_other(slot);
}

bool RowChecker::fill_other(const Slot& slot) {
  if (slot.kind() == LinkKind::constant) return true;
  if (slot.kind() != LinkKind::column) return fill_computed(slot) || refuse(computed_->fault());
  const std::size_t column = slot.link().column;
  if (texts_[column].empty()) return fill_cell(slot);
  if (slot.role != Slot::Role::operand) return fill_pieces(slot);
  Buffer& value = values_->made[slot.id];
  value.clear();
  value.append(texts_[column]);
  value.push(static_cast<char>(kFirstTypeByte + std::to_underlying(cells_->type(column))));
  values_->contents.values[slot.id] = value.view();
  return true;
}

bool RowChecker::fill_pieces(const Slot& slot) {
  const std::size_t column = slot.link().column;
  Reading& reading = values_->readings[slot.id];
  Buffer& values = values_->made[slot.id];
  values.clear();
  std::size_t count = 0;
  for (PaddedView rest = texts_[column]; !rest.empty(); ++count) {
    if (!items_->read(slot, take_piece(rest), cells_->spelling(column), reading)) return refuse_value(slot);
    if (count > 0) values.push(kPieceEnd);
    values.append(reading.value.view());
    characters_removed_ += reading.characters_removed;
  }
  values_->contents.values[slot.id] = values.view();
  const std::uint32_t most = grouping_->of(slot).most_pieces;
  if (count <= most) return true;
  refuse_cell(slot, "GENERATE_OCCURRENCES", " ",
              concat({"has ", count, " pieces, but the schema allows ", most, " (maxOccurs)"}));
  return false;
}

/// Of a slot that needs no other row.
bool RowChecker::fill_computed(const Slot& slot) {
  if (!is_written(slot, values_->contents.presence)) return true;
  if (slot.kind() == LinkKind::formula) return computed_->compute(slot, values_->contents, nullptr);
  const Tally& tally = grouping_->of(slot);
  Decimal total = slot.kind() == LinkKind::sum ? amount(slot) : Decimal();
  for (const Element* element : tally.counted) total += static_cast<std::int64_t>(instances_of(*element));
  for (const Slot* other : tally.addends) {
    if (is_written(*other, values_->contents.presence)) total += addend(*other);
  }
  return computed_->take_number(slot, total, values_->contents);
}

bool RowChecker::fill_addend(const Slot& slot) {
  const PaddedView value = values_->contents.values[slot.id];
  return computed_->read_addend(
             slot, value.empty() ? slot.fallback.view() : value,
             slot.kind() == LinkKind::column ? cells_->spelling(slot.link().column) : mapping_->spelling_of(slot),
             values_->addends[slot.id]) ||
         refuse(computed_->fault());
}

std::size_t RowChecker::instances_of(const Element& element) const {
  if (values_->contents.presence[element.id] == kAbsent) return 0;
  const Slot* split = grouping_->of(element).split;
  return split == nullptr
             ? 1
             : 1 + static_cast<std::size_t>(std::ranges::count(values_->contents.values[split->id], kPieceEnd));
}

bool RowChecker::refuse_formula(std::size_t column, const LinkStep& step) {
  fault_ = *cells_->fault(column);
  // A bad cell or an ERROR says it all.
  if (fault_.issues.empty())
    fault_.cause = concat({mapping_->columns.describe(column), " (", step.label(), "): ", fault_.cause});
  return false;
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
  const std::size_t column = slot.link().column;
  const Column& rule = mapping_->columns[column];
  fault_.issues.push_back({mapping_->field_of(slot).name,
                           std::string(texts_[rule.source == Column::Source::pieces ? rule.from : column]), code,
                           cause});
}

bool RowChecker::refuse_blank(const Slot& slot) {
  if (slot.role == Slot::Role::order) {
    refuse_cell(slot, "GENERATE_BLANK_ITEM", " ", "is blank; give the row its place, such as 2.5 between 2 and 3");
    return false;
  }
  refuse_cell(slot, "GENERATE_BLANK_ITEM", " ", "is blank, but it is required");
  const Scope& scope = grouping_->scope_of(*slot.element);
  const auto is_filled = [&](const Slot* other) { return other->decides && !texts_[other->link().column].empty(); };
  if (!scope.is_per_row && std::ranges::none_of(scope.values, is_filled)) {
    // Once a group is known, its other cells come from its first row.
    std::vector<std::size_t> columns =
        slot.role == Slot::Role::document_id ? std::vector<std::size_t>() : scope.naming_columns();
    if (columns.empty() || !texts_[columns.front()].empty()) columns = {slot.link().column};
    fault_.remedies = mapping_->filling_down(columns);
  }
  if (scope.id > 1 && std::ranges::none_of(scope.values, is_filled)) {
    fault_.remedies.emplace_back("when",
                                 concat({"can leave ", scope.element->first_step().path, " out for such rows"}));
  }
  return false;
}

}  // namespace rowtree::mapped
