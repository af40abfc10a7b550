#include "to_xml/mapped/run/lookup.h"

#include "base/hints.h"
#include "stages/formula/formula.h"
#include "to_xml/mapped/compile/problems.h"
#include "to_xml/mapped/run/packing.h"

namespace rowtree::mapped {

using table::CellType;
using table::Field;

std::size_t find_join_field(std::span<const Field> fields, std::string_view name, std::string_view table) {
  if (const std::size_t at = formula::find_field(fields, name); at != kNone) return at;
  fail("GENERATE_UNKNOWN_COLUMN", {},
       {"the table ", table, " has no column ", excerpt(name), " to be joined on", advise(fields)});
}

void Lookup::begin(std::span<const Field> fields) {
  fields_ = fields;
  for (const TableRule::Match& match : rule_.on) key_.push_back(find_join_field(fields, match.own, rule_.name));
}

void Lookup::hold(const table::Record& record) {
  const std::size_t start = rows_.size();
  for (std::size_t at = 0; at < fields_.size(); ++at) {
    const Field& field = fields_[at];
    rows_.push(static_cast<char>(field.type == table::Type::text ? record.row->type_at(field.column)
                                                                 : canonical_type_of(field.type)));
    append_sized(rows_, record.values[at]);
  }
  index_.start_key();
  for (const std::size_t at : key_) index_.add_to_key(fields_[at], record.values[at], table::canonical_spelling());
  if (RowIndex::Match* earlier = index_.add(static_cast<std::uint32_t>(start), record.row->line)) {
    // Exports often repeat a row, and it is no matter which of two like ones is taken.
    const bool is_copy = rows_.view().substr(earlier->row).starts_with(rows_.view().substr(start));
    if (!is_copy && earlier->rival_line == 0) earlier->rival_line = static_cast<std::uint32_t>(record.row->line);
    rows_.truncate(start);
  }
  if (!lease_.resize(rows_.size() + index_.bytes()))
    lease_.refuse({.line = record.row->line}, {"the rows of the lookup ", rule_.name});
}

ROWTREE_COLD void Lookup::prepare(std::size_t /*record_type*/, table::RecordType& type) {
  // An empty input has no columns to be mistaken about.
  if (type.fields.empty()) return;
  for (const TableRule::Match& match : rule_.on) {
    Field& field = type.fields[find_join_field(type.fields, match.parents, parent_)];
    field.is_read_by_formula = true;
    parents_key_.push_back(field);
  }
  for (const Field& own : fields_) {
    Field field = own;
    // The heading tells where it comes from. That of a lookup's own lookup does already.
    if (!own.is_looked_up) field.heading = concat({rule_.name, ".", own.name});
    if (formula::find_field(type.fields, own.name) != kNone) field.name = field.heading;
    field.column = type.add_column();
    field.listed_at = kNone;
    field.is_required = field.fills_down = false;
    field.is_looked_up = true;
    if (&own == fields_.data()) first_column_ = field.column;
    type.fields.push_back(std::move(field));
  }
}

table::Verdict Lookup::apply(table::EditedRow& row, Fault& fault) {
  index_.start_key();
  for (const Field& field : parents_key_) {
    const bool has_value = field.column < row.cells.size() && row.types[field.column] != CellType::unreadable;
    index_.add_to_key(field, has_value ? row.cells[field.column] : PaddedView(), field.spelling_in(row.row));
  }
  const bool is_blank = index_.is_key_blank();
  if (const RowIndex::Match* match = is_blank ? nullptr : index_.find(fault)) {
    const char* cell = rows_.data() + match->row;
    for (std::size_t at = 0; at < fields_.size(); ++at) {
      const auto type = static_cast<CellType>(*cell++);
      row.set(first_column_ + at, take_sized(cell), type);
    }
    return table::Verdict::kept;
  }
  if (!is_blank && !may_be_filtered_) return table::Verdict::invalid;
  reason_.clear();
  if (!is_blank) reason_.append(std::exchange(fault, {}).cause);
  for (std::size_t at = 0; at < fields_.size(); ++at)
    row.set(first_column_ + at, reason_.view(), is_blank ? CellType::unknown : CellType::unreadable);
  return table::Verdict::kept;
}

}  // namespace rowtree::mapped
