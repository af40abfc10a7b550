// Speed: warm
#include "to_xml/mapped/groups.h"

#include <algorithm>

#include "table/text.h"
#include "to_xml/mapped/item_types.h"
#include "to_xml/mapped/occurrences.h"

namespace rowtree::generate {
namespace {

/// Sorted rows need their groups too, so a `maxBufferedBytes` that is meant to forbid holding rows leaves them room.
constexpr std::uint64_t kLeastGroupBytes = 16U << 20;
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

std::string shown(std::string_view value) { return value.empty() ? "blank" : excerpt(value); }

std::string_view label_of(const Scope& scope) {
  return scope.node->id == 1 ? "document" : std::string_view(scope.node->first_step().path);
}

}  // namespace

Groups::Groups(Context& context, const Plan& plan, std::span<const table::Field> fields, ItemReader& items)
    : plan_(&plan),
      fields_(fields),
      items_(&items),
      max_bytes_(context.limits.max_buffered_bytes),
      cursors_(plan.scopes.size()),
      is_new_(plan.nodes.size()),
      readings_(plan.slots.size()),
      stored_(plan) {
  stored_.presence[0] = kPresent;
  cursors_[0].instance = &create(*plan.scopes[0], stored_, 0);
  for (const Slot* slot : plan.slots) {
    if (is_id(slot->type)) id_slots_.push_back(slot);
    if (slot->indexed != nullptr && slot->indexed->starts_scope()) index_slots_.push_back(slot);
  }
}

void Groups::charge(std::size_t bytes, std::uint64_t line) {
  group_bytes_ += bytes;
  if (group_bytes_ <= std::max(max_bytes_, kLeastGroupBytes)) return;
  fail("LIMIT_BUFFERED_BYTES", {.line = line},
       {"the ", counted(instances_.size(), "group"), lines_by_id_.empty() ? "" : " and the xs:ID values",
        " so far need more than `maxBufferedBytes` (", max_bytes_,
        "); check that `rowElement` names the element that stands for one row"});
}

void Groups::append_key(Buffer& out, const Scope& scope, const RowFiller& row, bool is_comparable) const {
  out.clear();
  append_word(out, cursors_[scope.parent->id].instance->number);
  append_word(out, scope.id);
  for (const Scope::Key& key : scope.keys) {
    const PaddedView value = key.slot != nullptr ? row.filling().values[key.slot->id] : PaddedView();
    const std::size_t start = out.size();
    if (value.empty() && key.column != kNone) {
      append_key_cell(out, table::trimmed(row.cell(key.column)), fields_[key.column]);
    } else if (is_comparable && !value.empty()) {
      append_comparable(out, key.slot->type, value);
    } else {
      out.append(value);
    }
    append_word(out, out.size() - start);
  }
}

Instance* Groups::find(const Scope& scope, const RowFiller& row) {
  Cursor& cursor = cursors_[scope.id];
  append_key(spelt_key_, scope, row, false);
  if (xml::same_name(spelt_key_.view(), cursor.key.view())) return cursor.instance;
  std::swap(cursor.key, spelt_key_);
  append_key(key_, scope, row, true);
  const auto found = instances_by_key_.find(std::string_view(key_.view()));
  return cursor.instance = found != instances_by_key_.end() ? instances_[found->second].get() : nullptr;
}

[[gnu::noinline]] Instance& Groups::create(const Scope& scope, const Filling& filling, std::uint64_t line) {
  Instance& instance = *instances_.emplace_back(std::make_unique<Instance>());
  instance.scope = &scope;
  instance.number = static_cast<std::uint32_t>(instances_.size() - 1);
  instance.record = static_cast<std::uint32_t>(records_.size());
  instance.line = line;
  instance.totals = std::vector<DecimalSum>(scope.totals.size());
  instance.members = std::vector<Instance::Members>(scope.children);
  filling.pack(scope, records_);
  charge(sizeof instance + kEntryOverheadBytes + key_.size() + (records_.size() - instance.record) +
             scope.totals.size() * sizeof(DecimalSum) + scope.children * sizeof(Instance::Members),
         line);
  return instance;
}

void Groups::add(const RowFiller& row, std::uint64_t line) {
  const Filling& filling = row.filling();
  std::ranges::fill(is_new_, 0);
  bool gave_anything = false;
  for (const auto& scope : std::span(plan_->scopes).subspan(1)) {
    if (filling.presence[scope->node->id] == kAbsent) continue;
    if (Instance* known = scope->is_per_row ? nullptr : find(*scope, row)) {
      merge(*known, filling, line);
      continue;
    }
    gave_anything = true;
    count_member(*scope, line);
    for (const Node* node : scope->nodes) is_new_[node->id] = filling.presence[node->id];
    Instance& parent = *cursors_[scope->parent->id].instance;
    if (scope->is_per_row) {
      ++parent.members[scope->queue->place].rows;
      continue;
    }
    Instance& instance = create(*scope, filling, line);
    instances_by_key_.try_emplace(std::string(key_.view()), instance.number);
    Instance::Members& members = parent.members[scope->place];
    (members.last != nullptr ? members.last->next : members.first) = &instance;
    members.last = cursors_[scope->id].instance = &instance;
  }
  for (const auto& scope : plan_->scopes) {
    if (scope->is_per_row || filling.presence[scope->node->id] == kAbsent) continue;
    add_totals(*cursors_[scope->id].instance, row);
    gave_anything |= scope->node->has_sums;
  }
  if (!gave_anything && !row.is_left_out()) ++merged_rows_;
  check_indexes(line);
  if (!id_slots_.empty()) check_ids(filling, line);
}

void Groups::count_member(const Scope& scope, std::uint64_t line) {
  const Node& node = *scope.node;
  const std::uint64_t count = ++cursors_[scope.parent->id].instance->members[scope.place].count;
  if (node.max_occurs == xsd::kUnbounded || count <= node.max_occurs) return;
  fail("GENERATE_OCCURRENCES", {.line = line},
       {"this row makes one ", label_of(scope), " too many: the schema allows ", node.max_occurs,
        " (maxOccurs) in one ", label_of(*scope.parent), "; `", scope.parent->id == 1 ? "documents" : "keys",
        "` can spread the rows over several"});
}

void Groups::merge(Instance& instance, const Filling& filling, std::uint64_t line) {
  const Scope& scope = *instance.scope;
  char* record = records_.data() + instance.record;
  for (const Node* node : scope.nodes) {
    if (*record == kAbsent) is_new_[node->id] = filling.presence[node->id];
    *record = static_cast<char>(*record | filling.presence[node->id]);
    ++record;
  }
  const char* at = record;
  for (const Slot* slot : scope.values) {
    const std::uint32_t size = take_word(at);
    const PaddedView first(at, size);
    const PaddedView value = filling.values[slot->id];
    at += size;
    if (value.empty() ? first.empty() : xml::same_name(first, value)) continue;
    Buffer left;
    Buffer right;
    append_comparable(left, slot->type, first);
    append_comparable(right, slot->type, value);
    if (left.view() == right.view()) continue;
    fail("GENERATE_ROWS_DISAGREE", {.line = line},
         {"column ", excerpt(fields_[slot->link().column].name), " (", slot->step->label(), ") is ", shown(value),
          " on line ", line, " but ", shown(first), " on line ", instance.line, ", and both rows belong to one ",
          label_of(scope), "; `", scope.id == 1 ? "documents" : "keys", "` says which rows belong together"});
  }
}

void Groups::add_totals(Instance& instance, const RowFiller& row) {
  for (const Slot* slot : instance.scope->totals) {
    DecimalSum& total = instance.totals[slot->total];
    for (const Node* node : slot->counted) {
      if (is_new_[node->id] != 0) total.add(1);
    }
    if (slot->kind() != Link::Kind::sum || row.filling().presence[slot->node->id] == kAbsent) continue;
    if (const std::string_view amount = row.amount(*slot); !amount.empty()) {
      const std::size_t digits = total.allocated_bytes();
      total.add(Decimal(amount));
      charge(std::max(total.allocated_bytes(), digits) - digits, instance.line);
    }
  }
}

/// The writer would check them too, but only after it has written what comes before.
[[gnu::noinline]] void Groups::check_indexes(std::uint64_t line) {
  for (const Slot* slot : index_slots_) {
    if (is_new_[slot->node->id] == 0 || is_new_[slot->indexed->id] == 0) continue;
    const Scope& scope = *slot->indexed->scope;
    const Instance::Members& members = cursors_[scope.parent->id].instance->members[scope.queue->place];
    read_index(*slot, scope.is_per_row ? members.rows : members.count, line);
  }
}

[[gnu::noinline]] void Groups::check_ids(const Filling& filling, std::uint64_t line) {
  const bool is_own_document = plan_->documents == Documents::row;
  if (is_own_document) lines_by_id_.clear();
  for (const Slot* slot : id_slots_) {
    const std::string_view value = filling.values[slot->id].empty() ? slot->fallback.view() : filling.values[slot->id];
    if (is_new_[slot->node->id] == 0 || value.empty()) continue;
    const std::uint32_t document = is_own_document ? 0 : cursors_[1].instance->number;
    const auto [entry, is_first] =
        lines_by_id_.try_emplace(concat({document, " ", value}), static_cast<std::uint32_t>(line));
    if (!is_first) {
      const std::size_t column = slot->link().column;
      fail("GENERATE_DUPLICATE_ID", {.line = line},
           {column == kNone ? "the constant" : concat({"column ", excerpt(fields_[column].name)}), " (",
            slot->step->label(), ") gives ", excerpt(value), " as an xs:ID, which line ", entry->second,
            " already gave in this document"});
    }
    if (!is_own_document) charge(value.size() + kEntryOverheadBytes, line);
  }
}

[[gnu::noinline]] void Groups::verify() {
  lines_by_id_.clear();
  std::vector<std::uint64_t> counts(plan_->nodes.size());
  for (const auto& instance : instances_) {
    const Scope& scope = *instance->scope;
    stored_.unpack(scope, record_of(*instance));
    for (const Node* node : scope.nodes) {
      if (stored_.presence[node->id] != kPresent) continue;
      for (const Part& part : node->content) {
        // Rows that each pass may still take different branches of one choice.
        if (!part.has_scopes && part.branches.empty()) continue;
        for (const Node* child : part.all_nodes) {
          const bool is_present = stored_.presence[child->id] != kAbsent;
          counts[child->id] = child->starts_scope() ? instance->members[child->scope->place].count : is_present ? 1 : 0;
        }
        if (const std::string wrong = check_occurrences(part, counts); !wrong.empty()) {
          fail("GENERATE_OCCURRENCES", {.line = instance->line},
               {"in the ", label_of(scope), " that starts here, ", wrong});
        }
      }
    }
    for (const Slot* slot : scope.totals) {
      if (slot->node->scope == &scope && stored_.presence[slot->node->id] != kAbsent) read_total(*slot, *instance);
    }
  }
}

PaddedView Groups::read_total(const Slot& slot, const Instance& keeper) {
  return read_computed(slot, keeper.totals[slot.total].total().text(), keeper.line);
}

PaddedView Groups::read_index(const Slot& slot, std::uint64_t position, std::uint64_t line) {
  return read_computed(slot, concat({position}), line);
}

PaddedView Groups::read_computed(const Slot& slot, std::string_view text, std::uint64_t line) {
  Reading& reading = readings_[slot.id];
  if (items_->read_exact(slot, text, reading)) return reading.value.view();
  const Link& link = slot.link();
  const std::string what = link.kind == Link::Kind::sum ? concat({"sum of column ", excerpt(fields_[link.column].name)})
                           : link.kind == Link::Kind::count ? concat({"count of ", link.text})
                                                            : "index";
  fail("GENERATE_BAD_TOTAL", {.line = line}, {"the ", what, " (", slot.step->label(), "): ", items_->refusal()});
}

void Groups::enqueue(const RowFiller& row, std::uint64_t line) {
  for (const auto& scope : std::span(plan_->scopes).subspan(1)) {
    if (!scope->node->leads_to_rows && !scope->is_per_row) continue;
    if (row.filling().presence[scope->node->id] == kAbsent) continue;
    if (!scope->is_per_row) {
      if (find(*scope, row) == nullptr) fail_changed(line);
      continue;
    }
    Buffer& waiting = cursors_[scope->parent->id].instance->members[scope->queue->place].waiting;
    const std::size_t size = waiting.size();
    append_word(waiting, scope->id);
    row.filling().pack(*scope, waiting);
    waiting_bytes_ += waiting.size() - size;
  }
}

void Groups::release(Instance::Members& queue) {
  waiting_bytes_ -= queue.waiting.size();
  queue.waiting.clear();
}

void Groups::check_waiting(std::uint64_t line) const {
  if (waiting_bytes_ <= max_bytes_) return;
  fail("LIMIT_BUFFERED_BYTES", {.line = line},
       {"rows that are not next to the rest of their group are held until its turn comes, and they need more than "
        "`maxBufferedBytes` (",
        max_bytes_, "); sort the table by its groups, or raise the limit"});
}

void fail_changed(std::uint64_t line) {
  fail("SOURCE_CHANGED", {.line = line}, {"the table changed between its two readings"});
}

}  // namespace rowtree::generate
