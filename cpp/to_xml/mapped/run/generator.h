// The passes over the tables. The first checks every row, and makes and totals the groups; so nothing is written for a
// table with a fault. In the second the writer pulls rows from whichever table it needs next.
// With keys or IDs in the schema, a rehearsal of that comes between the two.
#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "stages/reader.h"
#include "to_xml/mapped/run/document_writer.h"
#include "to_xml/mapped/run/row_router.h"
#include "to_xml/mapped/run/tables.h"

namespace rowtree::mapped {

class Generator {
 public:
  /// `diagnostics` is the main table's.
  Generator(const Mapping& mapping, xsd::SchemaSet& schemas, formula::Environment& formulas, Tables& tables,
            Destination destination, Host& host, Budget& budget, Diagnostics diagnostics);

  /// Gives no shape or record: only a reason to stop.
  Status run();

 private:
  enum class Phase : std::uint8_t { headings, gathering, rehearsing, writing, done };

  /// Each returns nothing when its phase is over.
  std::optional<Status> gather();
  std::optional<Status> write();
  /// Hands on one row, or returns why there is none.
  std::optional<Status> read(std::size_t table);
  void prepare();
  void end_first_pass();
  void begin_pass(Phase phase);
  void finish();

  const Mapping* mapping_;
  xsd::SchemaSet* schemas_;
  formula::Environment* formulas_;
  Tables* tables_;
  Destination destination_;
  Budget* budget_;
  Diagnostics diagnostics_;
  ItemReader items_;
  /// None of these for an input that lacks even headings.
  std::optional<CompiledMapping> compiled_;
  std::optional<ComputedValues> computed_;
  std::optional<Groups> groups_;
  std::optional<RowRouter> router_;
  std::optional<Rehearsal> rehearsal_;
  std::optional<DocumentWriter> writer_;

  Phase phase_ = Phase::headings;
  /// The tables that this pass has yet to finish, the next one last.
  std::vector<std::size_t> unread_;
  Counts first_counts_;
};

}  // namespace rowtree::mapped
