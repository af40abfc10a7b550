#include "to_xml/mapped/compile/columns.h"

#include <algorithm>

#include "base/text.h"
#include "to_xml/mapped/run/lookup.h"

namespace rowtree::mapped {
namespace {

using Source = Column::Source;

constexpr std::string_view kMain = "main.";

std::vector<std::string> names_of(Fields fields) {
  std::vector<std::string> names;
  for (const table::Field& field : fields) names.push_back(field.name);
  return names;
}

}  // namespace

Columns::Columns(const Mapping& mapping, std::span<const Fields> tables, formula::Environment& environment,
                 Problems& problems)
    : mapping_(&mapping), environment_(&environment), problems_(&problems), joins_(tables.size()) {
  std::vector<std::size_t> starts;
  for (std::size_t table = 0; table < tables.size(); ++table) {
    starts.push_back(size());
    for (std::size_t at = 0; at < tables[table].size(); ++at)
      add({.table = table, .from = at, .is_used = false}, tables[table][at]);
    const auto join_column = [&](std::size_t of, std::string_view name) {
      const std::size_t column = starts[of] + find_join_field(tables[of], name, mapping.tables[of].label);
      columns_[column].is_used = true;
      return column;
    };
    for (const auto& [own, parents] : mapping.tables[table].on) {
      joins_[table].own.push_back(join_column(table, own));
      joins_[table].parents.push_back(join_column(mapping.tables[table].parent, parents));
    }
  }
  given_ = size();
  if (tables.size() > 1 || std::ranges::any_of(fields_, &table::Field::is_looked_up)) name_by_tables();
  index_.emplace(names_of(named_.empty() ? given() : named_));
}

/// A name that several tables have means none of them, unless they are joined on it.
void Columns::name_by_tables() {
  std::vector<std::uint8_t> is_echo(given_);
  for (const auto& [own, parents] : joins_) {
    for (std::size_t at = 0; at < own.size(); ++at) {
      if (folded(fields_[own[at]].name) == folded(fields_[parents[at]].name)) is_echo[own[at]] = 1;
    }
  }
  NameMap tables_by_name;
  for (std::size_t column = 0; column < given_; ++column) {
    const auto table = static_cast<std::uint32_t>(columns_[column].table);
    if (is_echo[column] != 0) continue;
    std::uint32_t& only = tables_by_name.try_emplace(folded(fields_[column].name), table).first->second;
    if (only != table) only = UINT32_MAX;
  }
  named_ = fields_;
  for (std::size_t column = 0; column < given_; ++column) {
    table::Field& field = fields_[column];
    const std::string qualified =
        field.is_looked_up ? field.heading : concat({mapping_->tables[columns_[column].table].name, ".", field.name});
    named_.emplace_back(field).name = qualified;
    if (tables_by_name[folded(field.name)] != columns_[column].table || is_echo[column] != 0) {
      field.name = named_[column].name = qualified;
    }
  }
}

std::size_t Columns::find(std::string_view name, std::string_view purpose, std::string_view path) {
  std::size_t found = index_->find(name);
  if (found == kNone && named_.empty() && name.starts_with(kMain)) found = index_->find(name.substr(kMain.size()));
  if (found != kNone) {
    columns_[found % given_].is_used = true;
    return found % given_;
  }
  std::vector<table::Field> namesakes;
  for (const table::Field& field : given()) {
    if (!named_.empty() && folded(field.name).ends_with(concat({".", folded(name)}))) namesakes.push_back(field);
  }
  const char* lack = named_.empty()         ? "the table has no"
                     : namesakes.size() > 1 ? "several tables have the"
                                            : "no table has the";
  problems_->add(
      "GENERATE_UNKNOWN_COLUMN", path,
      {lack, " column ", excerpt(name), " for ", purpose, path, advise(namesakes.empty() ? given() : namesakes)});
  return kNone;
}

formula::Formula* Columns::parse(const formula::Source& source, std::string_view path) {
  try {
    formulas_.push_back(std::make_unique<formula::Formula>(source, named_.empty() ? given() : named_, *environment_));
    return formulas_.back().get();
  } catch (Error& error) {
    problems_->faults.push_back({.error = std::move(error), .path = std::string(path)});
    return nullptr;
  }
}

std::size_t Columns::operand(const formula::Reference& reference, std::size_t table) {
  if (reference.kind == formula::Reference::Kind::row) return row_number(table);
  columns_[reference.field % given_].is_used = true;
  return reference.field % given_;
}

std::size_t Columns::add(Column column, table::Field field) {
  columns_.push_back(std::move(column));
  fields_.push_back(std::move(field));
  return columns_.size() - 1;
}

std::size_t Columns::row_number(std::size_t table) {
  for (std::size_t column = given_; column < size(); ++column) {
    if (columns_[column].source == Source::row_number && columns_[column].table == table) return column;
  }
  return add({.source = Source::row_number, .table = table}, {.name = "ROW()"});
}

std::size_t Columns::document_number() {
  return add({.source = Source::document_number}, {.name = "the document's number"});
}

std::size_t Columns::pieces(std::size_t column, std::string_view separator) {
  return add({.source = Source::pieces, .table = columns_[column].table, .from = column, .separator = separator},
             fields_[column]);
}

std::size_t Columns::flag(std::size_t column) {
  return add({.source = Source::flag, .table = columns_[column].table, .from = column}, fields_[column]);
}

std::size_t Columns::result(formula::Formula& formula, const formula::Source& source, std::size_t table,
                            std::string_view path) {
  Column column{
      .source = source.is_condition ? Source::condition : Source::formula, .table = table, .formula = &formula};
  for (const formula::Reference& reference : formula.references()) {
    const std::size_t owner = columns_[column.operands.emplace_back(operand(reference, table))].table;
    if (column.operands.size() == 1 || mapping_->sees(owner, column.table)) column.table = owner;
    if (mapping_->sees(column.table, owner)) continue;
    problems_->add("GENERATE_BAD_LINK", path,
                   {"the formula of ", path, " reads the tables ", mapping_->tables[owner].label, " and ",
                    mapping_->tables[column.table].label, ", of which neither lies under the other"});
  }
  table::Field field = formula.result();
  field.name = source.text;
  // As with a detected type, 2.00 may fill a whole number.
  field.is_detected = true;
  return add(std::move(column), std::move(field));
}

std::string Columns::describe(std::size_t column) const {
  // A formula may be a recipe's, which its user has never seen.
  if (const Column& rule = columns_[column]; rule.source == Source::formula && !rule.operands.empty())
    return concat({"the value from ", describe(rule.operands.front())});
  const std::string& name = fields_[column].name;
  const bool is_of_main = !named_.empty() && name.starts_with(kMain);
  if (is_of_main) return concat({"column ", excerpt(name.substr(kMain.size())), " of ", mapping_->tables[0].label});
  return concat({columns_[column].formula != nullptr ? "the formula " : "column ", excerpt(name)});
}

}  // namespace rowtree::mapped
