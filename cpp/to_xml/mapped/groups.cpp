// Speed: warm
#include "to_xml/mapped/groups.h"

#include <algorithm>

#include "base/text.h"
#include "to_xml/mapped/occurrences.h"

namespace rowtree::mapped {
namespace {

/// Sorted rows need their groups too, so a budget that is meant to forbid holding rows leaves them this much room.
constexpr std::size_t kFreeGroupBytes = 16U << 20;
/// What the allocator and a map add to each entry.
constexpr std::size_t kEntryOverheadBytes = 80;

bool is_id(const xsd::SimpleType* type) { return type != nullptr && type->built_in == "ID"; }

/// A key column that fills no item of its scope has only its field's type to be compared by.
void append_key_cell(Buffer& out, std::string_view cell, const table::Field& field) {
  if (field.type == table::Type::text || cell.empty()) {
    out.append(cell);
    return;
  }
  table::read_value(field.type, cell, field.spelling, out);
}

void append_comparable(Buffer& out, const Slot& slot, std::string_view value) {
  if (slot.type == nullptr || value.empty()) {
    out.append(value);
  } else {
    slot.type->append_key(out, value);
  }
}

Remedy regrouping(const Scope& scope, std::string_view effect) {
  return {scope.id == 1 ? "documents" : "keys", effect};
}

std::string shown(std::string_view value) { return value.empty() ? "blank" : excerpt(value); }

std::string_view label_of(const Scope& scope) {
  return scope.element->id == 1 ? "document" : std::string_view(scope.element->first_step().path);
}

}  // namespace

Groups::Groups(const CompiledMapping& mapping, ItemReader& items, Budget& budget)
    : mapping_(&mapping),
      grouping_(&mapping.grouping),
      items_(&items),
      groups_lease_(budget),
      waiting_lease_(budget),
      cursors_(grouping_->scopes.size()),
      is_new_(mapping.tree.elements.size()),
      readings_(mapping.tree.slots.size()),
      stored_(mapping.tree) {
  stored_.presence[0] = kPresent;
  append_size(key_, 0);
  cursors_[0].instance = &create(*grouping_->scopes[0], stored_, 0);
  for (const Slot* slot : mapping.tree.slots) {
    if (is_id(slot->type)) id_slots_.push_back(slot);
    const Element* indexed = grouping_->of(*slot).indexed;
    if (indexed != nullptr && grouping_->starts_scope(*indexed)) index_slots_.push_back(slot);
  }
}

void Groups::charge(std::size_t bytes, std::uint64_t line) {
  group_bytes_ += bytes;
  if (group_bytes_ <= kFreeGroupBytes || groups_lease_.resize(group_bytes_ - kFreeGroupBytes)) return;
  groups_lease_.refuse(
      {.line = line},
      {"the ", counted(instances_.size(), "group"), lines_by_id_.empty() ? "" : " and the xs:ID values", " so far"},
      {Remedy("rowElement", "names the element that stands for one row, which is not held")});
}

void Groups::append_key(Buffer& out, const Scope& scope, const RowChecker& row, bool is_comparable) const {
  out.clear();
  append_size(out, cursors_[scope.parent->id].instance->number);
  append_size(out, scope.id);
  for (const Scope::Key& key : scope.keys) {
    const PaddedView value = key.slot != nullptr ? row.contents().values[key.slot->id] : PaddedView();
    const std::size_t start = out.size();
    if (value.empty() && key.column != kNone) {
      append_key_cell(out, trimmed(row.cell(key.column)), mapping_->links.fields()[key.column]);
    } else if (is_comparable && !value.empty()) {
      append_comparable(out, *key.slot, value);
    } else {
      out.append(value);
    }
    append_size(out, out.size() - start);
  }
}

Instance* Groups::find(const Scope& scope, const RowChecker& row) {
  Cursor& cursor = cursors_[scope.id];
  append_key(spelt_key_, scope, row, false);
  if (same_name(spelt_key_.view(), cursor.key.view())) return cursor.instance;
  std::swap(cursor.key, spelt_key_);
  append_key(key_, scope, row, true);
  const NameTable::Id number = keys_.find({.name = key_.view()});
  return cursor.instance = number != NameTable::kNone ? instances_[number].get() : nullptr;
}

[[gnu::noinline]] Instance& Groups::create(const Scope& scope, const Contents& contents, std::uint64_t line) {
  Instance& instance = *instances_.emplace_back(std::make_unique<Instance>());
  instance.scope = &scope;
  instance.number = keys_.intern({.name = key_.view()});
  instance.record = static_cast<std::uint32_t>(records_.size());
  instance.line = line;
  instance.totals = std::vector<DecimalSum>(scope.totals.size());
  instance.members = std::vector<Instance::Members>(scope.children);
  contents.pack(scope, records_);
  charge(sizeof instance + kEntryOverheadBytes + key_.size() + (records_.size() - instance.record) +
             scope.totals.size() * sizeof(DecimalSum) + scope.children * sizeof(Instance::Members),
         line);
  return instance;
}

void Groups::add(const RowChecker& row, std::uint64_t line) {
  const Contents& contents = row.contents();
  std::ranges::fill(is_new_, 0);
  bool gave_anything = false;
  for (const auto& scope : std::span(grouping_->scopes).subspan(1)) {
    if (contents.presence[scope->element->id] == kAbsent) continue;
    if (Instance* known = scope->is_per_row ? nullptr : find(*scope, row)) {
      merge(*known, contents, line);
      continue;
    }
    gave_anything = true;
    count_member(*scope, line);
    for (const Element* element : scope->elements) is_new_[element->id] = contents.presence[element->id];
    Instance& parent = *cursors_[scope->parent->id].instance;
    if (scope->is_per_row) {
      ++parent.members[scope->queue->place].rows;
      continue;
    }
    Instance& instance = create(*scope, contents, line);
    Instance::Members& members = parent.members[scope->place];
    (members.last != nullptr ? members.last->next : members.first) = &instance;
    members.last = cursors_[scope->id].instance = &instance;
  }
  for (const auto& scope : grouping_->scopes) {
    if (scope->is_per_row || contents.presence[scope->element->id] == kAbsent) continue;
    add_totals(*cursors_[scope->id].instance, row);
    gave_anything |= grouping_->of(*scope->element).has_sums;
  }
  if (!gave_anything && !row.is_left_out()) ++merged_rows_;
  check_indexes(line);
  if (!id_slots_.empty()) check_ids(contents, line);
}

void Groups::count_member(const Scope& scope, std::uint64_t line) {
  const Element& element = *scope.element;
  const std::uint64_t count = ++cursors_[scope.parent->id].instance->members[scope.place].count;
  if (element.max_occurs == xsd::kUnbounded || count <= element.max_occurs) return;
  fail("GENERATE_OCCURRENCES", {.line = line},
       {"this row makes one ", label_of(scope), " too many: the schema allows ", element.max_occurs,
        " (maxOccurs) in one ", label_of(*scope.parent)},
       {regrouping(*scope.parent, "can spread the rows over several")});
}

void Groups::merge(Instance& instance, const Contents& contents, std::uint64_t line) {
  const Scope& scope = *instance.scope;
  char* record = records_.data() + instance.record;
  for (const Element* element : scope.elements) {
    if (*record == kAbsent) is_new_[element->id] = contents.presence[element->id];
    *record = static_cast<char>(*record | contents.presence[element->id]);
    ++record;
  }
  const char* at = record;
  for (const Slot* slot : scope.values) {
    const std::uint32_t size = take_size(at);
    const PaddedView first(at, size);
    const PaddedView value = contents.values[slot->id];
    at += size;
    if (value.empty() ? first.empty() : same_name(first, value)) continue;
    Buffer left;
    Buffer right;
    append_comparable(left, *slot, first);
    append_comparable(right, *slot, value);
    if (left.view() == right.view()) continue;
    fail("GENERATE_ROWS_DISAGREE", {.line = line},
         {mapping_->describe_column(*slot), " is ", shown(value), " on line ", line, " but ", shown(first), " on line ",
          instance.line, ", and both rows belong to one ", label_of(scope)},
         {regrouping(scope, "says which rows belong together")});
  }
}

void Groups::add_totals(Instance& instance, const RowChecker& row) {
  for (const Slot* slot : instance.scope->totals) {
    DecimalSum& total = instance.totals[grouping_->of(*slot).place];
    for (const Element* element : grouping_->of(*slot).counted) {
      if (is_new_[element->id] != 0) total.add(1);
    }
    if (slot->kind() != LinkKind::sum || row.contents().presence[slot->element->id] == kAbsent) continue;
    if (const std::string_view amount = row.amount(*slot); !amount.empty()) {
      const std::size_t bytes = total.allocated_bytes();
      total.add(Decimal(amount));
      charge(std::max(total.allocated_bytes(), bytes) - bytes, instance.line);
    }
  }
}

/// The writer would check them too, but only after it has written what comes before.
[[gnu::noinline]] void Groups::check_indexes(std::uint64_t line) {
  for (const Slot* slot : index_slots_) {
    const Element& indexed = *grouping_->of(*slot).indexed;
    if (is_new_[slot->element->id] == 0 || is_new_[indexed.id] == 0) continue;
    const Scope& scope = grouping_->scope_of(indexed);
    const Instance::Members& members = cursors_[scope.parent->id].instance->members[scope.queue->place];
    read_index(*slot, scope.is_per_row ? members.rows : members.count, line);
  }
}

[[gnu::noinline]] void Groups::check_ids(const Contents& contents, std::uint64_t line) {
  const bool is_own_document = grouping_->scopes[1]->is_per_row;
  if (is_own_document) lines_by_id_.clear();
  for (const Slot* slot : id_slots_) {
    const std::string_view value =
        contents.values[slot->id].empty() ? slot->fallback.view() : contents.values[slot->id];
    if (is_new_[slot->element->id] == 0 || value.empty()) continue;
    const std::uint32_t document = is_own_document ? 0 : cursors_[1].instance->number;
    const auto [entry, is_first] =
        lines_by_id_.try_emplace(concat({document, " ", value}), static_cast<std::uint32_t>(line));
    if (!is_first) {
      fail("GENERATE_DUPLICATE_ID", {.line = line},
           {slot->link().column == kNone ? concat({"the constant (", slot->step->label(), ")"})
                                         : mapping_->describe_column(*slot),
            " gives ", excerpt(value), " as an xs:ID, which line ", entry->second, " already gave in this document"});
    }
    if (!is_own_document) charge(value.size() + kEntryOverheadBytes, line);
  }
}

[[gnu::noinline]] void Groups::verify() {
  lines_by_id_.clear();
  std::vector<std::uint64_t> counts(is_new_.size());
  for (const auto& instance : instances_) {
    const Scope& scope = *instance->scope;
    stored_.unpack(scope, record_of(*instance));
    for (const Element* element : scope.elements) {
      if (stored_.presence[element->id] != kPresent) continue;
      for (const Part& part : element->content) {
        // Rows that each pass may still take different branches of one choice.
        if (!grouping_->has_scopes(part) && part.branches.empty()) continue;
        for (const Element* child : part.all_elements) {
          const bool is_present = stored_.presence[child->id] != kAbsent;
          counts[child->id] = grouping_->starts_scope(*child)
                                  ? instance->members[grouping_->scope_of(*child).place].count
                              : is_present ? 1
                                           : 0;
        }
        if (const std::string wrong = check_occurrences(part, counts); !wrong.empty()) {
          fail("GENERATE_OCCURRENCES", {.line = instance->line},
               {"in the ", label_of(scope), " that starts here, ", wrong});
        }
      }
    }
    for (const Slot* slot : scope.totals) {
      if (&grouping_->scope_of(*slot->element) == &scope && stored_.presence[slot->element->id] != kAbsent)
        read_total(*slot, *instance);
    }
  }
}

PaddedView Groups::read_total(const Slot& slot, const Instance& keeper) {
  return read_computed(slot, keeper.totals[grouping_->of(slot).place].total().text(), keeper.line);
}

PaddedView Groups::read_index(const Slot& slot, std::uint64_t position, std::uint64_t line) {
  return read_computed(slot, concat({position}), line);
}

PaddedView Groups::read_computed(const Slot& slot, std::string_view text, std::uint64_t line) {
  Reading& reading = readings_[slot.id];
  if (items_->read_exact(slot, text, reading)) return reading.value.view();
  const Link& link = slot.link();
  const std::string what = link.kind == LinkKind::sum
                               ? concat({"sum of column ", excerpt(mapping_->field_of(slot).name)})
                           : link.kind == LinkKind::count ? concat({"count of ", link.text})
                                                          : "index";
  fail("GENERATE_BAD_TOTAL", {.line = line}, {"the ", what, " (", slot.step->label(), "): ", items_->refusal().cause});
}

void Groups::enqueue(const RowChecker& row, std::uint64_t line) {
  for (const auto& scope : std::span(grouping_->scopes).subspan(1)) {
    if (!grouping_->of(*scope->element).leads_to_rows && !scope->is_per_row) continue;
    if (row.contents().presence[scope->element->id] == kAbsent) continue;
    if (!scope->is_per_row) {
      if (find(*scope, row) == nullptr) fail_changed(line);
      continue;
    }
    Buffer& waiting = cursors_[scope->parent->id].instance->members[scope->queue->place].waiting;
    const std::size_t size = waiting.size();
    append_size(waiting, scope->id);
    row.contents().pack(*scope, waiting);
    waiting_bytes_ += waiting.size() - size;
  }
}

void Groups::release(Instance::Members& queue) {
  waiting_bytes_ -= queue.waiting.size();
  queue.waiting.clear();
}

void Groups::check_waiting(std::uint64_t line) {
  if (waiting_lease_.resize(waiting_bytes_)) return;
  waiting_lease_.refuse({.line = line},
                        {"the rows that are held until their group's turn, as the table is not sorted by its groups,"});
}

void fail_changed(std::uint64_t line) {
  fail("SOURCE_CHANGED", {.line = line}, {"the table changed between its two readings"});
}

}  // namespace rowtree::mapped
