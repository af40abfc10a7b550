// Speed: warm
#include "to_xml/mapped/run/groups.h"

#include <algorithm>

#include "base/hints.h"
#include "base/text.h"
#include "to_xml/mapped/run/occurrences.h"
#include "to_xml/mapped/run/tables.h"

namespace rowtree::mapped {
namespace {

/// Sorted rows need their groups too, so a budget that is meant to forbid holding rows leaves them this much room.
constexpr std::size_t kFreeGroupBytes = 16U << 20;
/// What the allocator and a map add to each entry.
constexpr std::size_t kEntryOverheadBytes = 80;

/// UTF-8 never has this byte, and the key of a typed value says itself where it ends.
constexpr char kKeyEnd = '\xFE';

Remedy regrouping(const Scope& scope, std::string_view effect) {
  return {scope.id == 1 ? "documents" : "keys", effect};
}

std::string_view label_of(const Scope& scope) {
  return scope.element->id == 1 ? "document" : std::string_view(scope.element->first_step().path);
}

}  // namespace

Groups::Groups(const CompiledMapping& mapping, ComputedValues& computed, Budget& budget)
    : mapping_(&mapping),
      grouping_(&mapping.grouping),
      computed_(&computed),
      groups_lease_(budget),
      waiting_lease_(budget),
      cursors_(grouping_->scopes.size()),
      is_new_(mapping.tree.elements.size()),
      counts_(is_new_.size()),
      split_groups_(mapping),
      stored_(mapping.tree) {
  stored_.presence[0] = kPresent;
  append_size(key_, 0);
  cursors_[0].instance = &create(*grouping_->scopes[0], stored_, 0);
  for (const Slot* slot : mapping.tree.slots) {
    const Element* indexed = grouping_->of(*slot).indexed;
    if (indexed != nullptr && grouping_->starts_scope(*indexed)) index_slots_.push_back(slot);
  }
}

void Groups::charge(std::size_t bytes, std::uint64_t line) {
  group_bytes_ += bytes;
  if (group_bytes_ <= kFreeGroupBytes || groups_lease_.resize(group_bytes_ - kFreeGroupBytes)) return;
  groups_lease_.refuse({.line = line}, {"the ", counted(instances_.size(), "group"), " so far"},
                       {Remedy("rowElement", "names the element that stands for one row, which is not held")});
}

void Groups::append_key(Buffer& out, const Scope& scope, const RowChecker& row, bool is_comparable) const {
  out.clear();
  append_size(out, cursors_[scope.parent->id].instance->number);
  append_size(out, scope.id);
  for (const Scope::Key& key : scope.keys) {
    const PaddedView value = key.slot != nullptr ? row.contents().values[key.slot->id] : PaddedView();
    if (value.empty() && key.column != kNone) {
      // A key column that fills no item of its scope has only its field's type to be compared by.
      append_cell_key(out, row.cells().texts()[key.column], mapping_->columns.field(key.column).type,
                      row.cells().spelling(key.column));
    } else if (is_comparable && !value.empty()) {
      mapping_->append_comparable(out, *key.slot, value);
    } else {
      out.append(value);
    }
    out.push(kKeyEnd);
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

ROWTREE_APART Instance& Groups::create(const Scope& scope, const Contents& contents, std::uint64_t line) {
  Instance& instance = *instances_.emplace_back(std::make_unique<Instance>());
  instance.scope = &scope;
  instance.number = keys_.intern({.name = key_.view()});
  instance.record = static_cast<std::uint32_t>(records_.size());
  instance.line = line;
  if (scope.parent != nullptr) instance.parent = cursors_[scope.parent->id].instance;
  if (!scope.totals.empty()) instance.totals = std::make_unique<DecimalSum[]>(scope.totals.size());
  if (scope.children > 0) instance.members = std::make_unique<Instance::Members[]>(scope.children);
  contents.pack(scope, records_);
  charge(sizeof instance + kEntryOverheadBytes + key_.size() + (records_.size() - instance.record) +
             scope.totals.size() * sizeof(DecimalSum) + scope.children * sizeof(Instance::Members),
         line);
  return instance;
}

void Groups::add(const RowChecker& row, std::uint64_t line, Diagnostics diagnostics) {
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
    if (scope->id > 1) charge(split_groups_.see(instance, row, members, records_, diagnostics), line);
    (members.last != nullptr ? members.last->next : members.first) = &instance;
    members.last = cursors_[scope->id].instance = &instance;
  }
  for (const auto& scope : grouping_->scopes) {
    if (scope->is_per_row || contents.presence[scope->element->id] == kAbsent) continue;
    add_totals(*cursors_[scope->id].instance, row, line, diagnostics);
    gave_anything |= grouping_->of(*scope->element).has_sums;
  }
  if (!gave_anything && !row.is_left_out()) ++merged_rows_;
  check_indexes(line);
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
    const PaddedView first = take_sized(at);
    const PaddedView value = contents.values[slot->id];
    if ((value.empty() ? first.empty() : same_name(first, value)) || mapping_->same_value(*slot, first, value))
      continue;
    std::vector<Remedy> remedies{regrouping(scope, "says which rows belong together")};
    if (scope.id == 1 && grouping_->row_paths.empty())
      remedies.emplace_back("rowElement", "names an element that stands for one row");
    fail("GENERATE_ROWS_DISAGREE", {.line = line},
         {mapping_->describe_column(*slot), " is ", shown(value), " on line ", line, " but ", shown(first), " on line ",
          instance.line, ", and both rows belong to one ", label_of(scope)},
         remedies);
  }
}

void Groups::add_totals(Instance& instance, const RowChecker& row, std::uint64_t line, Diagnostics diagnostics) {
  const auto& presence = row.contents().presence;
  for (const Slot* slot : instance.scope->totals) {
    const Tally& tally = grouping_->of(*slot);
    DecimalSum& total = instance.totals[tally.place];
    for (const Element* element : tally.counted) {
      if (is_new_[element->id] != 0) total.add(static_cast<std::int64_t>(row.instances_of(*element)));
    }
    for (const Slot* addend : tally.addends) {
      const bool is_new = is_new_[addend->element->id] != 0 && is_written(*addend, presence);
      if (is_new && !grouping_->of(*addend).is_late) add_to(total, row.addend(*addend), instance.line);
    }
    if (slot->kind() != LinkKind::sum || tally.table != row.table() || !is_written(*slot, presence)) continue;
    if (tally.shared != nullptr && is_new_[tally.shared->element->id] == 0 && is_written(*tally.shared, presence)) {
      if (tally.is_once) continue;
      if (!row.amount(*slot).is_zero()) report_repeat(*slot, line, diagnostics);
    }
    add_to(total, row.amount(*slot), instance.line);
  }
}

ROWTREE_COLD void Groups::report_repeat(const Slot& sum, std::uint64_t line, Diagnostics diagnostics) {
  if (std::ranges::count(repeating_sums_, &sum) > 0) return;
  repeating_sums_.push_back(&sum);
  const Slot& shared = *grouping_->of(sum).shared;
  Value columns = Value::array();
  for (const std::string_view column : mapping_->mapping.sum_once) columns.push(column);
  diagnostics.warn(
      "GENERATE_SUM_REPEATS", line,
      {"the sum in ", sum.step->label(), " adds ", mapping_->describe_column(shared),
       " for every row, although the rows of one ", label_of(grouping_->scope_of(*shared.element)), " only repeat it"},
      {Remedy("sumOnce", columns.push(mapping_->field_of(shared).name), "counts it once for each")});
}

void Groups::add_to(DecimalSum& total, const Decimal& amount, std::uint64_t line) {
  const std::size_t bytes = total.allocated_bytes();
  total.add(amount);
  if (total.allocated_bytes() > bytes) charge(total.allocated_bytes() - bytes, line);
}

/// The writer would check them too, but only after it has written what comes before.
ROWTREE_APART void Groups::check_indexes(std::uint64_t line) {
  for (const Slot* slot : index_slots_) {
    const Element& indexed = *grouping_->of(*slot).indexed;
    if (is_new_[slot->element->id] == 0 || is_new_[indexed.id] == 0) continue;
    const Scope& scope = grouping_->scope_of(indexed);
    const Instance::Members& members = cursors_[scope.parent->id].instance->members[scope.queue->place];
    if (!computed_->take_number(*slot, static_cast<std::int64_t>(scope.is_per_row ? members.rows : members.count),
                                stored_))
      computed_->fail(line);
  }
}

std::string_view Groups::id_of(const Instance& document) {
  stored_.unpack(*document.scope, record_of(document));
  return stored_.values[mapping_->document_id().id];
}

ROWTREE_APART void Groups::complete(const std::function<bool(std::string_view)>& is_rejected,
                                    const std::function<void(std::string_view, Error&, std::size_t)>& on_fault) {
  std::vector<std::vector<Instance*>> by_scope(grouping_->scopes.size());
  for (const auto& instance : instances_) by_scope[instance->scope->id].push_back(instance.get());
  for (Instance* document : by_scope[1]) document->is_rejected = is_rejected(id_of(*document));

  // Null stands for the occurrences, which come last, since a blank formula may take an element away.
  const auto settle = [&](const Scope& scope, const Slot* slot) {
    for (Instance* instance : by_scope[scope.id]) {
      Instance* document = instance;
      while (document->scope->id > 1) document = document->parent;
      if (document->is_rejected) continue;
      try {
        stored_.unpack(scope, record_of(*instance));
        slot != nullptr ? compute(*slot, *instance) : check_occurrences_in(*instance);
      } catch (Error& error) {
        on_fault(id_of(*document), error, scope.table);
        document->is_rejected = true;
      }
    }
  };
  for (const Slot* slot : grouping_->computed) {
    if (slot->role != Slot::Role::operand) settle(grouping_->scope_of(*slot->element), slot);
  }
  for (const auto& scope : std::span(grouping_->scopes).subspan(1)) settle(*scope, nullptr);
}

void Groups::drop_documents(const std::function<bool(std::string_view)>& is_rejected, std::uint64_t row_documents) {
  Instance::Members& documents = top().members[0];
  if (grouping_->scopes[1]->is_per_row) {
    documents.rows = documents.count -= row_documents;
    return;
  }
  for (Instance** link = &documents.first; *link != nullptr;) {
    if (is_rejected(id_of(**link))) {
      *link = (*link)->next;
      --documents.count;
    } else {
      link = &(*link)->next;
    }
  }
}

void Groups::compute(const Slot& slot, Instance& instance) {
  if (!is_written(slot, stored_.presence)) return;
  if (!computed_->compute(slot, stored_, &instance)) computed_->fail(instance.line);
  char* presence = records_.data() + instance.record;
  for (const Element* element : instance.scope->elements)
    *presence++ = static_cast<char>(stored_.presence[element->id]);
  for (const Slot* total : grouping_->of(slot).totals) {
    Decimal addend;
    if (!computed_->read_addend(slot, stored_.values[slot.id], mapping_->spelling_of(slot), addend))
      computed_->fail(instance.line);
    add_to(instance.total(grouping_->of(*total)), addend, instance.line);
  }
}

void Groups::check_occurrences_in(const Instance& instance) {
  for (const Element* element : instance.scope->elements) {
    if (stored_.presence[element->id] != kPresent) continue;
    for (const Part& part : element->content) {
      // Rows that each pass may still take different branches of one choice.
      if (!grouping_->has_scopes(part) && part.branches.empty()) continue;
      for (const Element* child : part.all_elements) {
        const bool is_present = stored_.presence[child->id] != kAbsent;
        counts_[child->id] = grouping_->starts_scope(*child) ? instance.members[grouping_->scope_of(*child).place].count
                             : is_present                    ? 1
                                                             : 0;
      }
      if (const std::string wrong = check_occurrences(part, counts_); !wrong.empty()) {
        fail("GENERATE_OCCURRENCES", {.line = instance.line},
             {"in the ", label_of(*instance.scope), " that starts here, ", wrong});
      }
    }
  }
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
    append_size(waiting, line);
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

}  // namespace rowtree::mapped
