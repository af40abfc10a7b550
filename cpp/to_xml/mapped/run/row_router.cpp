#include "to_xml/mapped/run/row_router.h"

#include "base/hints.h"
#include "stages/values.h"
#include "to_xml/forbidden_characters.h"

namespace rowtree::mapped {

using table::Verdict;

RowRouter::RowRouter(const CompiledMapping& mapping, const xsd::SchemaSet& schemas, Tables& tables, ItemReader& items,
                     ComputedValues& computed, Groups& groups, Budget& budget)
    : compiled_(&mapping),
      mapping_(&mapping.mapping),
      tables_(&tables),
      items_(&items),
      groups_(&groups),
      cells_(*mapping_, mapping.columns),
      joins_(*mapping_, mapping.columns, cells_, budget),
      group_cells_(mapping, budget),
      values_(mapping.tree, cells_.texts().size()),
      filler_(mapping, schemas),
      damaged_(budget) {
  for (std::size_t table = 0; table < mapping_->tables.size(); ++table) {
    checkers_.push_back(std::make_unique<RowChecker>(mapping, table, cells_, items, computed, values_));
  }
}

void RowRouter::route(std::size_t table, bool is_dropped) {
  if (is_dropped && !is_first_pass_) return;
  const Tables::Table& own = (*tables_)[table];
  const table::Record& record = own.reader->record();
  line_ = record.row->line;
  cells_.take(table, is_dropped ? table::Record{.row = record.row} : record, own.rows, filler_.number());
  Verdict verdict = joins_.join(table);
  if (!is_dropped && verdict == Verdict::kept) group_cells_.fill(table, cells_, line_);
  RowChecker& row = *checkers_[table];
  if (is_dropped) {
    verdict = own.reader->verdict();
  } else if (verdict == Verdict::invalid) {
    own.reader->reject(joins_.fault());
  } else if (verdict == Verdict::left_out) {
    ++own.diagnostics.counts().rows_left_out;
  } else if (!row.check()) {
    // Skipping such a row would only lead to GENERATE_BLANK_KEY, so it is not offered.
    if (const Fault& fault = row.fault(); mapping_->on_invalid_row == OnInvalidRow::error && lacks_document_id(table)) {
      const std::size_t column = compiled_->document_id().link().column;
      fail(fault.code, record.row->position(), {fault.cause},
           fault.remedies.empty() ? compiled_->filling_down({&column, 1}) : fault.remedies);
    }
    own.reader->reject(row.fault());
    verdict = Verdict::invalid;
  } else if (mapping_->documents == Documents::by_size && table == 0 && !row.is_left_out() &&
             !filler_.add(row, line_)) {
    // The document's number is one of the row's cells, so the row is taken again.
    route(table, false);
    return;
  } else {
    is_first_pass_ ? gather(row) : requeue(row);
    if (row.is_left_out()) verdict = Verdict::left_out;
  }
  if (!is_first_pass_) return;
  if (verdict == Verdict::invalid) note_invalid(table);
  joins_.hold(table, verdict, line_);
}

void RowRouter::gather(const RowChecker& row) {
  const Diagnostics diagnostics = (*tables_)[row.table()].diagnostics;
  Counts& counts = diagnostics.counts();
  counts.characters_removed += row.characters_removed();
  if (row.characters_removed() > 0) report_removed(diagnostics);
  ++(row.is_left_out() ? counts.rows_left_out : counts.rows_written);
  if (row.is_left_out() && rows_left_out_++ == 0)
    first_left_out_ = {.position = {.line = line_}, .file = tables_->file_of(row.table())};
  const std::string_view id = row.contents().values[compiled_->document_id().id];
  if (mapping_->rejects_whole && damaged_.find(id) != nullptr) return;
  try {
    groups_->add(row, line_, diagnostics);
  } catch (Error& error) {
    reject_document(id, error, row.table());
  }
}

ROWTREE_APART void RowRouter::report_removed(Diagnostics diagnostics) const {
  for (std::size_t column = 0; column < compiled_->columns.given().size(); ++column) {
    if (report_forbidden_character(diagnostics, line_, compiled_->columns.field(column).name, cells_.texts()[column]))
      return;
  }
}

void RowRouter::requeue(const RowChecker& row) {
  const auto* damage =
      mapping_->rejects_whole ? damaged_.find(row.contents().values[compiled_->document_id().id]) : nullptr;
  if (damage == nullptr) {
    groups_->enqueue(row, line_);
  } else if (is_last_pass_ && !row.is_left_out()) {
    const Tables::Table& own = (*tables_)[row.table()];
    // The reader says nothing of a row that it gives again.
    const table::Row& source = *own.reader->record().row;
    Buffer spare;
    InvalidRows(mapping_->on_invalid_row, own.diagnostics)
        .reject(DamagedDocuments::fault_of(*damage), source.position(), table::text_of(source, spare));
    ++rows_rejected_late_;
  }
}

ROWTREE_APART void RowRouter::reject_document(std::string_view id, Error& error, std::size_t table) {
  error.file = tables_->file_of(table);
  if (!mapping_->rejects_whole || !std::string_view(error.code).starts_with("GENERATE_")) throw std::move(error);
  DamagedDocuments::Damage damage{
      .id = std::string(id), .file = error.file, .line = error.position.line, .cause = error.cause};
  is_first_pass_ ? damaged_.add(std::move(damage)) : doomed_.push_back(std::move(damage));
  ++row_documents_;
}

bool RowRouter::lacks_document_id(std::size_t table) const {
  return table == 0 && mapping_->documents == Documents::by_column &&
         cells_.texts()[compiled_->document_id().link().column].empty();
}

std::optional<std::string_view> RowRouter::document_id() {
  const Slot& slot = compiled_->document_id();
  if (slot.link().column == kNone) return "";
  const PaddedView cell = cells_.texts()[slot.link().column];
  if (!joins_.has_parent() || cell.empty() || !items_->read(slot, cell, cells_.spelling(slot.link().column), id_))
    return {};
  return id_.value.view();
}

ROWTREE_APART void RowRouter::note_invalid(std::size_t table) {
  // Otherwise the count of rejected rows says it all.
  const bool has_other_rows =
      mapping_->documents == Documents::by_column || (mapping_->documents == Documents::row && table > 0);
  if (!has_other_rows && !mapping_->rejects_whole) return;
  if (const auto id = document_id()) {
    damaged_.add({.id = std::string(*id), .file = tables_->file_of(table), .line = line_});
  } else if (mapping_->rejects_whole && lacks_document_id(table)) {
    const std::size_t column = compiled_->document_id().link().column;
    (*tables_)[table].diagnostics.warn(
        "GENERATE_BLANK_KEY", line_,
        {compiled_->columns.describe(column), " is blank, so a document may lack this row"},
        compiled_->filling_down({&column, 1}));
  } else {
    (*tables_)[table].diagnostics.warn("GENERATE_DOCUMENT_SHORT", line_,
                                       {"this invalid row names no document, so one may lack it"});
  }
}

ROWTREE_APART void RowRouter::end_first_pass() {
  const Diagnostics diagnostics = (*tables_)[0].diagnostics;
  if (rows_left_out_ > 0) {
    first_left_out_.code = "GENERATE_ROWS_LEFT_OUT";
    first_left_out_.cause =
        concat({"the mapping's conditions left out ", counted(rows_left_out_, "row"), ", from this line on"});
    diagnostics.warn(first_left_out_);
  }
  const auto is_rejected = [&](std::string_view id) { return mapping_->rejects_whole && damaged_.find(id) != nullptr; };
  groups_->complete(is_rejected,
                    [&](std::string_view id, Error& error, std::size_t table) { reject_document(id, error, table); });
}

ROWTREE_APART void RowRouter::begin_pass(bool is_last) {
  for (auto& damage : std::exchange(doomed_, {})) damaged_.add(std::move(damage));
  if (mapping_->rejects_whole) {
    groups_->drop_documents([&](std::string_view id) { return damaged_.find(id) != nullptr; },
                            std::exchange(row_documents_, 0));
  }
  if (is_last) damaged_.warn_of_each(mapping_->rejects_whole, (*tables_)[0].diagnostics);
  is_first_pass_ = false;
  is_last_pass_ = is_last;
  filler_.restart();
  for (const auto& checker : checkers_) checker->start_second_pass();
}

bool RowRouter::needs_again(std::size_t table) const {
  const auto writes_rows = [&](const auto& scope) { return scope->is_per_row && scope->table == table; };
  return (mapping_->rejects_whole && !damaged_.empty()) ||
         (groups_->top().members[0].count > 0 && std::ranges::any_of(compiled_->grouping.scopes, writes_rows));
}

void RowRouter::correct(Counts& first_counts) const {
  first_counts.rows_written -= rows_rejected_late_;
  first_counts.rows_rejected += rows_rejected_late_;
}

}  // namespace rowtree::mapped
