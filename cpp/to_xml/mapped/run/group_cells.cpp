// Speed: warm
#include "to_xml/mapped/run/group_cells.h"

#include <algorithm>

#include "base/hints.h"
#include "to_xml/mapped/run/packing.h"

namespace rowtree::mapped {
namespace {

/// As for the groups themselves, a budget that is meant to forbid holding rows leaves this much room.
constexpr std::size_t kFreeBytes = 16U << 20;
constexpr std::size_t kEntryBytes = 40;

/// For each column, the one scope that reads it. Null if none or several do, or if it decides where a row goes.
ROWTREE_COLD std::vector<const Scope*> sole_readers(const CompiledMapping& mapping) {
  const Columns& columns = mapping.columns;
  std::vector<const Scope*> readers(columns.size());
  std::vector<std::uint8_t> is_read(columns.size());
  const auto add_reader = [&](std::size_t column, const Scope* scope) {
    if (column == kNone) return;
    readers[column] = std::exchange(is_read[column], 1) == 0 || readers[column] == scope ? scope : nullptr;
  };
  for (const Slot* slot : mapping.tree.slots) {
    if (slot->kind() != LinkKind::column) continue;
    add_reader(slot->link().column,
               slot->role == Slot::Role::document_id ? nullptr : &mapping.grouping.scope_of(*slot->element));
  }
  for (const Placement& placement : mapping.grouping.placements) add_reader(placement.when, nullptr);
  for (const auto& scope : mapping.grouping.scopes) {
    for (const Scope::Key& key : scope->keys) add_reader(key.column, nullptr);
  }
  for (std::size_t table = 1; table < mapping.mapping.tables.size(); ++table) {
    for (const std::size_t column : columns.join_of(table).own) add_reader(column, nullptr);
    for (const std::size_t column : columns.join_of(table).parents) add_reader(column, nullptr);
  }
  // A derived column comes after those that it is made of.
  for (std::size_t column = columns.size(); column-- > 0;) {
    if (is_read[column] == 0) continue;
    if (columns[column].source == Column::Source::pieces) add_reader(columns[column].from, readers[column]);
    for (const std::size_t operand : columns[column].operands) add_reader(operand, readers[column]);
  }
  return readers;
}

}  // namespace

ROWTREE_COLD GroupCells::GroupCells(const CompiledMapping& mapping, Budget& budget) : lease_(budget) {
  const std::vector<const Scope*> readers = sole_readers(mapping);
  std::vector<std::size_t> places(mapping.grouping.scopes.size(), kNone);
  for (const auto& scope : std::span(mapping.grouping.scopes).subspan(1)) {
    Level level{.table = scope->table, .parent = places[scope->parent->id], .keys = scope->naming_columns()};
    const auto is_row_number = [&](std::size_t column) {
      return mapping.columns[column].source == Column::Source::row_number;
    };
    // Not every row of its parent reaches an element with a condition.
    const bool is_conditional = scope->id > 1 && mapping.grouping.of(*scope->element).when != kNone;
    if (scope->is_per_row || is_conditional || (scope->id > 1 && level.parent == kNone) ||
        std::ranges::any_of(level.keys, is_row_number))
      continue;
    const bool is_told_by_all = scope->has_implied_keys && scope->identity == nullptr;
    for (std::size_t column = 0; column < readers.size() && !is_told_by_all; ++column) {
      const Column& rule = mapping.columns[column];
      if (readers[column] == scope.get() && rule.source == Column::Source::cell && rule.table == level.table &&
          std::ranges::count(level.keys, column) == 0) {
        level.own.push_back(column);
      }
    }
    places[scope->id] = levels_.size();
    levels_.push_back(std::move(level));
  }
  while (!levels_.empty() && levels_.back().own.empty()) levels_.pop_back();
}

void GroupCells::find_group(std::size_t place, const RowCells& cells, std::uint64_t line) {
  Level& level = levels_[place];
  const auto texts = cells.texts();
  const NameTable::Id parent = level.parent == kNone ? 0 : levels_[level.parent].group;
  const auto is_blank = [&](std::size_t column) { return texts[column].empty(); };
  if (parent == NameTable::kNone || (!level.keys.empty() && std::ranges::all_of(level.keys, is_blank))) {
    level.group = NameTable::kNone;
    return;
  }
  key_.clear();
  append_size(key_, place);
  append_size(key_, parent);
  for (const std::size_t column : level.keys) append_sized(key_, texts[column]);
  if (level.group != NameTable::kNone && same_name(key_.view(), level.key.view())) return;
  std::swap(key_, level.key);
  level.group = groups_.intern({.name = level.key.view()});
  if (level.group < starts_.size()) return;
  starts_.push_back(records_.size());
  for (const std::size_t column : level.own) {
    records_.push(static_cast<char>(cells.type(column)));
    append_sized(records_, texts[column]);
  }
  bytes_ += kEntryBytes + level.key.size() + records_.size() - starts_.back();
  if (bytes_ > kFreeBytes && !lease_.resize(bytes_ - kFreeBytes)) {
    lease_.refuse({.line = line}, {"the ", counted(starts_.size(), "group"), " so far"},
                  {Remedy("rowElement", "names the element that stands for one row, which is not held")});
  }
}

void GroupCells::fill(std::size_t table, RowCells& cells, std::uint64_t line) {
  // All are found first, since a new group may move the records.
  for (std::size_t place = 0; place < levels_.size(); ++place) {
    Level& level = levels_[place];
    if (level.table == table) {
      find_group(place, cells, line);
    } else {
      level.group = NameTable::kNone;
    }
  }
  bool has_filled = false;
  for (const Level& level : levels_) {
    const auto is_blank = [&](std::size_t column) { return cells.texts()[column].empty(); };
    if (level.table != table || level.group == NameTable::kNone || std::ranges::none_of(level.own, is_blank)) continue;
    const char* record = records_.data() + starts_[level.group];
    for (const std::size_t column : level.own) {
      const auto type = static_cast<table::CellType>(*record++);
      const PaddedView text = take_sized(record);
      if (text.empty() || !is_blank(column)) continue;
      cells.inherit(column, text, type);
      has_filled = true;
    }
  }
  if (has_filled) cells.derive(table);
}

}  // namespace rowtree::mapped
