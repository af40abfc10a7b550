#include "to_xml/mapped/compile/table_scopes.h"

namespace rowtree::mapped {
namespace {

class TableAssigner {
 public:
  TableAssigner(Grouping& grouping, const Mapping& mapping, const Columns& columns, Problems& problems)
      : grouping_(&grouping), mapping_(&mapping), columns_(&columns), problems_(&problems) {}

  /// Called for a parent before its children.
  void assign(Scope& scope) {
    scope.table = scope.parent->table;
    scope.is_common = scope.parent->is_common;
    bool is_settled = scope.id == 1;
    for (const Element* element : scope.elements) {
      const Placement& placement = grouping_->of(*element);
      if (placement.row_rank == kNone || (is_settled && placement.row_table == scope.table)) continue;
      if (is_settled || !may_fill(scope, placement.row_table)) refuse_rows(*element, scope, placement.row_table);
      scope.table = placement.row_table;
      scope.is_common = false;
      is_settled = true;
    }
    const auto read = [&](std::size_t column, const LinkStep& step) {
      if (column == kNone) return;
      const std::size_t owner = (*columns_)[column].table;
      if (!is_settled && may_fill(scope, owner)) scope.table = owner;
      if (!is_steady(column) && !mapping_->sees(scope.table, owner)) refuse_column(column, step, scope);
      if (scope.id > 1 && !is_steady(column)) scope.is_common = false;
    };
    for (const Slot* slot : scope.values) {
      if (slot->kind() == LinkKind::column) read(slot->link().column, *slot->step);
    }
    for (const Scope::Key& key : scope.keys) read(key.column, scope.element->first_step());
    for (const Element* element : scope.elements) read(grouping_->of(*element).when, element->first_step());
    contribute(scope, scope.table);

    for (const Slot* slot : scope.totals) {
      if (slot->kind() != LinkKind::sum || slot->link().column == kNone) continue;
      const std::size_t owner = (*columns_)[slot->link().column].table;
      const bool is_seen = mapping_->sees(scope.table, owner);
      if (!is_seen && !may_fill(scope, owner)) refuse_column(slot->link().column, *slot->step, scope);
      contribute(scope, grouping_->tallies[slot->id].table = is_seen ? scope.table : owner);
    }
  }

 private:
  [[nodiscard]] bool may_fill(const Scope& scope, std::size_t table) const {
    return mapping_->sees(table, scope.table) || (scope.is_common && mapping_->documents == Documents::all);
  }

  /// A formula that reads no column is the same in every row of every table.
  [[nodiscard]] bool is_steady(std::size_t column) const {
    return (*columns_)[column].formula != nullptr && (*columns_)[column].operands.empty();
  }

  void contribute(const Scope& scope, std::size_t table) {
    for (const Scope* at = &scope; at != nullptr; at = at->parent) {
      auto& tables = grouping_->scopes[at->id]->contributors;
      if (std::ranges::find(tables, table) == tables.end()) tables.push_back(table);
    }
  }

  [[nodiscard]] std::string describe(const Scope& scope) const {
    return concat({scope.id == 1 ? "the document" : scope.element->first_step().path,
                   ", which is made from the rows of ", mapping_->tables[scope.table].label});
  }

  void refuse_rows(const Element& element, const Scope& scope, std::size_t table) {
    const LinkStep& step = element.first_step();
    const std::string_view name = mapping_->tables[table].name;
    problems_->add("GENERATE_BAD_GROUPING", step.path,
                   {"the rows of ", name, " cannot find their place: ", step.label(), " lies in ",
                    describe(scope.id == 1 ? scope : *scope.parent)},
                   {Remedy(concat({"tables.", name, ".parent"}), mapping_->tables[scope.table].name,
                           "puts each under a row of that table")});
  }

  void refuse_column(std::size_t column, const LinkStep& step, const Scope& scope) {
    problems_->add("GENERATE_BAD_LINK", step.path,
                   {columns_->describe(column), " of the table ", mapping_->tables[(*columns_)[column].table].label,
                    " has no one value for ", step.label(), " in ", describe(scope)});
  }

  Grouping* grouping_;
  const Mapping* mapping_;
  const Columns* columns_;
  Problems* problems_;
};

}  // namespace

void assign_tables(Grouping& grouping, const Mapping& mapping, const Columns& columns, Problems& problems) {
  TableAssigner assigner(grouping, mapping, columns, problems);
  for (const auto& scope : std::span(grouping.scopes).subspan(1)) assigner.assign(*scope);
}

}  // namespace rowtree::mapped
