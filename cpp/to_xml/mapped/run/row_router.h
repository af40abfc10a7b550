// Decides what becomes of each row: it joins its groups or its queue, is left out, or is rejected, alone or with its
// whole document.
#pragma once

#include <memory>
#include <vector>

#include "to_xml/mapped/run/damaged_documents.h"
#include "to_xml/mapped/run/document_filler.h"
#include "to_xml/mapped/run/group_cells.h"
#include "to_xml/mapped/run/groups.h"
#include "to_xml/mapped/run/joins.h"
#include "to_xml/mapped/run/tables.h"

namespace rowtree::mapped {

class RowRouter {
 public:
  RowRouter(const CompiledMapping& mapping, const xsd::SchemaSet& schemas, Tables& tables, ItemReader& items,
            ComputedValues& computed, Groups& groups, Budget& budget);

  /// The current row of `table`, which its reader may have dropped already.
  void route(std::size_t table, bool is_dropped);
  /// Completes the groups, and warns of what was left out.
  void end_first_pass();
  /// The last pass writes, and reports the rows of rejected documents.
  void begin_pass(bool is_last);
  /// Rejects a document from the next pass on, for a fault of its groups, if that is asked for. Otherwise it throws.
  void reject_document(std::string_view id, Error& error, std::size_t table);
  /// The table has rows to write, or to report as rejected with their documents.
  [[nodiscard]] bool needs_again(std::size_t table) const;
  /// Moves those rows from the written to the rejected ones.
  void correct(Counts& first_counts) const;
  [[nodiscard]] std::uint64_t line() const { return line_; }

 private:
  void gather(const RowChecker& row);
  void requeue(const RowChecker& row);
  void report_removed(Diagnostics diagnostics) const;
  void note_invalid(std::size_t table);
  [[nodiscard]] bool lacks_document_id(std::size_t table) const;
  /// Of the current row, if its cell can be read.
  std::optional<std::string_view> document_id();

  const CompiledMapping* compiled_;
  const Mapping* mapping_;
  Tables* tables_;
  ItemReader* items_;
  Groups* groups_;
  RowCells cells_;
  Joins joins_;
  GroupCells group_cells_;
  RowValues values_;
  /// By table.
  std::vector<std::unique_ptr<RowChecker>> checkers_;
  DocumentFiller filler_;
  DamagedDocuments damaged_;
  /// Found in a rehearsal, which must still get all their rows.
  std::vector<DamagedDocuments::Damage> doomed_;
  /// Rejected documents that were a row each, and were counted.
  std::uint64_t row_documents_ = 0;
  Reading id_;

  bool is_first_pass_ = true;
  bool is_last_pass_ = false;
  std::uint64_t line_ = 0;
  std::uint64_t rows_left_out_ = 0;
  std::uint64_t rows_rejected_late_ = 0;
  Error first_left_out_;
};

}  // namespace rowtree::mapped
