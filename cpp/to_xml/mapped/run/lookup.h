// A table that adds its columns to the rows of another. It is read whole before that one, and joins it as the first of
// its stages, so that formulas and a filter can read those columns too.
#pragma once

#include <vector>

#include "base/budget.h"
#include "pipeline/row_sink.h"
#include "pipeline/row_stage.h"
#include "to_xml/mapped/compile/mapping.h"
#include "to_xml/mapped/run/row_index.h"

namespace rowtree::mapped {

class Lookup final : public table::RowStage {
 public:
  /// A row that finds no match is invalid. If `may_be_filtered`, that waits until the filter has kept it.
  Lookup(TableRule rule, std::string_view parent, bool may_be_filtered, Budget& budget)
      : rule_(std::move(rule)),
        parent_(parent),
        may_be_filtered_(may_be_filtered),
        lease_(budget),
        index_(rule_.name) {}

  /// Of its own table.
  void begin(std::span<const table::Field> fields);
  void hold(const table::Record& record);

  void prepare(std::size_t record_type, table::RecordType& type) override;
  table::Verdict apply(table::EditedRow& row, Fault& fault) override;

 private:
  TableRule rule_;
  std::string_view parent_;
  bool may_be_filtered_;
  Lease lease_;
  RowIndex index_;
  std::span<const table::Field> fields_;
  /// Places among `fields_`, and the parent's fields that must equal them.
  std::vector<std::size_t> key_;
  std::vector<table::Field> parents_key_;
  /// Where its cells begin in the parent's rows.
  std::size_t first_column_ = 0;
  /// Each cell as its type and its value.
  Buffer rows_;
  Buffer reason_;
};

/// The place of a column that tables are joined on. Fails if there is none.
std::size_t find_join_field(std::span<const table::Field> fields, std::string_view name, std::string_view table);

}  // namespace rowtree::mapped
