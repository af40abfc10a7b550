#include "to_xml/mapped/run/joins.h"

#include <algorithm>
#include <cstring>

namespace rowtree::mapped {

using table::Verdict;

Joins::Joins(const Mapping& mapping, const Columns& columns, RowCells& cells, Budget& budget)
    : mapping_(&mapping), columns_(&columns), cells_(&cells), lease_(budget), tables_(mapping.tables.size()) {
  for (std::size_t table = 1; table < tables_.size(); ++table) {
    const std::size_t parent = mapping.tables[table].parent;
    needs_first_main_row_ |= parent == kNone;
    if (parent == kNone) continue;
    auto& indexes = tables_[parent].indexes;
    const auto& key = columns.join_of(table).parents;
    const auto shared = std::ranges::find_if(indexes, [&](const Index& index) { return *index.columns == key; });
    tables_[table].index = static_cast<std::size_t>(shared - indexes.begin());
    if (shared == indexes.end()) indexes.push_back({.columns = &key, .rows = RowIndex(mapping.tables[parent].label)});
  }
}

void Joins::make_key(RowIndex& index, const std::vector<std::size_t>& columns) const {
  index.start_key();
  for (const std::size_t column : columns)
    index.add_to_key(columns_->field(column), cells_->texts()[column], cells_->spelling(column));
}

void Joins::hold(std::size_t table, Verdict verdict, std::uint64_t line) {
  Table& held = tables_[table];
  const bool is_first_main =
      needs_first_main_row_ && table == 0 && first_main_row_ == kNoRow && verdict == Verdict::kept;
  if (held.indexes.empty() && !is_first_main) return;
  const auto row = static_cast<std::uint32_t>(held.rows.size());
  if (is_first_main) first_main_row_ = row;
  const Head head{.parent = held.parent, .verdict = verdict};
  held.rows.append(std::string_view(reinterpret_cast<const char*>(&head), sizeof head));
  cells_->pack(table, held.rows);
  std::size_t bytes = lease_.bytes() + held.rows.size() - row;
  for (auto& [columns, index] : held.indexes) {
    make_key(index, *columns);
    bytes -= index.bytes();
    RowIndex::Match* earlier = index.add(row, line);
    bytes += index.bytes();
    // A filter may choose among the rows of one key.
    if (earlier == nullptr || verdict == Verdict::left_out || earlier->rival_line != 0) continue;
    const auto own_line = static_cast<std::uint32_t>(line);
    if (head_of(table, earlier->row).verdict == Verdict::left_out) {
      *earlier = {.row = row, .line = own_line};
    } else {
      earlier->rival_line = own_line;
    }
  }
  if (!lease_.resize(bytes))
    lease_.refuse({.line = line},
                  {"the rows of ", mapping_->tables[table].label, ", which are held for the tables under it,"});
}

Joins::Head Joins::head_of(std::size_t table, std::uint32_t row) const {
  Head head;
  std::memcpy(&head, tables_[table].rows.data() + row, sizeof head);
  return head;
}

Verdict Joins::join(std::size_t table) {
  tables_[table].loaded = tables_[table].parent = kNoRow;
  has_parent_ = true;
  Verdict verdict = Verdict::kept;
  if (mapping_->tables[table].parent != kNone) {
    verdict = find_parent(table);
  } else if (table > 0) {
    load(0, first_main_row_);
  }
  // Without a parent, the cells above are those of some other row, or gone.
  if (has_parent_) cells_->derive(table);
  return verdict;
}

Verdict Joins::find_parent(std::size_t table) {
  const std::size_t parent = mapping_->tables[table].parent;
  RowIndex& index = tables_[parent].indexes[tables_[table].index].rows;
  make_key(index, columns_->join_of(table).own);
  // In related tables, a new row need not name the only parent that there is.
  const bool takes_only =
      index.is_key_blank() && columns_->field(columns_->join_of(table).own.front()).heading == "_parent";
  const RowIndex::Match* match = takes_only && index.only() != nullptr ? index.only() : index.find(fault_);
  has_parent_ = match != nullptr;
  if (!has_parent_) return Verdict::invalid;
  load(parent, tables_[table].parent = match->row);
  const Verdict verdict = head_of(parent, match->row).verdict;
  if (verdict == Verdict::invalid) {
    fault_ = index.refuse("GENERATE_NO_MATCH",
                          {"whose row on line ", match->line, " of ", mapping_->tables[parent].label, " was rejected"});
  }
  return verdict;
}

void Joins::load(std::size_t table, std::uint32_t row) {
  const std::size_t parent = mapping_->tables[table].parent;
  if (table > 0)
    parent == kNone ? load(0, first_main_row_) : load(parent, row == kNoRow ? kNoRow : head_of(table, row).parent);
  if (std::exchange(tables_[table].loaded, row) == row && row != kNoRow) return;
  row == kNoRow ? cells_->clear(table) : cells_->unpack(table, tables_[table].rows.data() + row + sizeof(Head));
  cells_->derive(table);
}

}  // namespace rowtree::mapped
