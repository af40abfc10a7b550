// The two passes over a table. The first checks every row, and makes and totals the groups; so nothing is written for
// a table with a fault. The second hands the rows to the writer.
#pragma once

#include <optional>

#include "table/reader.h"
#include "to_xml/mapped/document_writer.h"

namespace rowtree::mapped {

class Generator {
 public:
  Generator(const Mapping& mapping, xsd::SchemaSet& schemas, table::Reader& table, Destination destination, Host& host,
            Budget& budget, Diagnostics diagnostics)
      : mapping_(&mapping),
        schemas_(&schemas),
        table_(&table),
        destination_(destination),
        budget_(&budget),
        diagnostics_(diagnostics),
        items_(mapping, host) {}

  /// Gives no shape or record: only a reason to stop.
  table::Next run();

 private:
  void prepare();
  void take_row();
  /// False when there is nothing to write.
  bool end_first_pass();
  table::Next finish();

  const Mapping* mapping_;
  xsd::SchemaSet* schemas_;
  table::Reader* table_;
  Destination destination_;
  Budget* budget_;
  Diagnostics diagnostics_;
  ItemReader items_;
  std::optional<CompiledMapping> compiled_;
  std::optional<RowChecker> checker_;
  std::optional<Groups> groups_;
  std::optional<DocumentWriter> writer_;

  /// Set once the first pass is over.
  std::optional<DocumentWriter::Progress> progress_;
  bool has_rows_to_write_ = false;
  std::uint64_t line_ = 0;
  std::uint64_t rows_left_out_ = 0;
  std::uint64_t first_left_out_line_ = 0;
  std::uint64_t digest_ = 0;
  std::uint64_t first_digest_ = 0;
  Counts first_counts_;
};

}  // namespace rowtree::mapped
