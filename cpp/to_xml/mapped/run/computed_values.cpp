#include "to_xml/mapped/run/computed_values.h"

#include "base/hints.h"
#include "base/text.h"

namespace rowtree::mapped {
namespace {

bool is_optional(const Element& element) {
  return std::ranges::any_of(element.parent->content, [&](const Part& part) {
    return part.min_occurs == 0 && std::ranges::find(part.all_elements, &element) != part.all_elements.end();
  });
}

}  // namespace

bool ComputedValues::take_number(const Slot& slot, const Decimal& number, Contents& contents) {
  text_.clear();
  number.append_to(text_);
  return take(slot, text_.view(), table::canonical_spelling(), contents);
}

bool ComputedValues::take(const Slot& slot, PaddedView text, const table::Spelling& spelling, Contents& contents) {
  Reading& reading = readings_[slot.id];
  if (!items_->read(slot, text, spelling, reading)) return refuse(slot, items_->refusal());
  contents.values[slot.id] = reading.value.view();
  return true;
}

bool ComputedValues::compute(const Slot& slot, Contents& contents, const Instance* around) {
  if (slot.kind() != LinkKind::formula) {
    return take_number(slot, around->total(mapping_->grouping.of(slot)).total(), contents);
  }
  formula::Formula& formula = *slot.link().formula;
  for (std::size_t at = 0; at < slot.operands.size(); ++at) {
    const Slot& operand = *slot.operands[at];
    if (mapping_->grouping.of(operand).is_late) compute(operand, contents, around);
    const std::string_view value = contents.values[operand.id];
    if (operand.kind() != LinkKind::column || value.empty()) {
      formula.set(at, value);
    } else {
      formula.set(at, value.substr(0, value.size() - 1),
                  static_cast<table::CellType>(static_cast<unsigned char>(value.back()) - kFirstTypeByte));
    }
  }
  if (!formula.evaluate()) return refuse(slot, formula.fault());
  if (trimmed(formula.value()).empty()) return take_blank(slot, contents);
  return take(slot, formula.value(), formula.result().spelling, contents);
}

ROWTREE_APART bool ComputedValues::take_blank(const Slot& slot, Contents& contents) {
  const Grouping& grouping = mapping_->grouping;
  contents.values[slot.id] = {};
  const Element* dropped = nullptr;
  for (const Element* at = slot.element; !grouping.starts_scope(*at); at = at->parent) {
    const bool is_kept = grouping.of(*at).is_counted || (at->step != nullptr && at->step->keeps_empty);
    if (is_kept || has_other_reason(*at, slot, contents)) break;
    if (is_optional(*at)) dropped = at;
  }
  if (dropped != nullptr) {
    for (std::size_t id = dropped->id; id < dropped->end_id; ++id) contents.presence[id] = kAbsent;
  }
  return dropped != nullptr || !slot.is_required || slot.has_fallback ||
         refuse(slot, {.cause = "its result is blank, but it is required"});
}

bool ComputedValues::has_other_reason(const Element& element, const Slot& blank, const Contents& contents) const {
  return std::ranges::any_of(mapping_->tree.at_and_below(element), [&](const Element* at) {
    if (mapping_->grouping.starts_scope(*at)) return true;
    // Where an element's own text is linked, that decides.
    if (contents.presence[at->id] == kAbsent || (at == blank.element && blank.role == Slot::Role::text)) return false;
    return std::ranges::any_of(at->slots, [&](const Slot* other) {
      // A formula that is the same for every row is a constant, but stands by itself as a computed value does.
      const bool is_computed = (other->kind() >= LinkKind::sum && other->role != Slot::Role::operand) ||
                               (other->kind() == LinkKind::constant && other->link().formula != nullptr);
      return other != &blank && (is_computed || (other->decides && !contents.values[other->id].empty()));
    });
  });
}

bool ComputedValues::read_addend(const Slot& slot, PaddedView value, const table::Spelling& spelling, Decimal& addend) {
  // A number's item has respelt it already, while text is as its column has it.
  const bool is_respelt = slot.type != nullptr && slot.type->primitive > xsd::Primitive::string;
  addend = 0;
  while (!value.empty()) {
    text_.clear();
    if (!items_->read_amount(slot.type, trimmed(take_piece(value)), is_respelt ? table::canonical_spelling() : spelling,
                             text_)) {
      return refuse(slot, items_->refusal());
    }
    addend += Decimal(text_.view());
  }
  return true;
}

ROWTREE_APART bool ComputedValues::refuse(const Slot& slot, const Fault& fault) {
  const Link& link = slot.link();
  // A bad cell or an ERROR says it all.
  if (link.kind == LinkKind::formula && !fault.issues.empty()) {
    fault_ = fault;
    return false;
  }
  const std::string what = link.kind == LinkKind::sum ? concat({"the sum of ", mapping_->columns.describe(link.column)})
                           : link.kind == LinkKind::count   ? concat({"the count of ", link.text})
                           : link.kind == LinkKind::index   ? "the index"
                           : link.kind == LinkKind::formula ? concat({"the formula ", excerpt(link.text)})
                                                            : "the totalled value";
  fault_ = {.code = "GENERATE_BAD_VALUE",
            .cause = concat({what, " (", slot.step->label(), "): ", fault.cause}),
            .remedies = fault.remedies};
  return false;
}

void ComputedValues::fail(std::uint64_t line) const {
  rowtree::fail("GENERATE_BAD_TOTAL", {.line = line}, {fault_.cause}, fault_.remedies);
}

}  // namespace rowtree::mapped
