// Fills one table, by a complete layout, from the events that it is handed.
#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "base/hints.h"
#include "from_xml/flatten/ancestor_columns.h"
#include "from_xml/flatten/layout.h"
#include "from_xml/flatten/outer_columns.h"
#include "from_xml/flatten/row_builder.h"
#include "pipeline/row.h"
#include "select/document.h"
#include "select/seen_paths.h"

namespace rowtree::flatten {

class Flattener {
 public:
  /// `prefixes` are those of the columns. It and `layout` must outlive the flattener.
  Flattener(const Layout& layout, const select::Prefixes& prefixes, select::Document& document, Budget& budget);

  /// Whether it needs the events outside its records.
  [[nodiscard]] bool looks_outside() const { return !outer_.empty() || !ancestors_.empty(); }
  [[nodiscard]] bool has_found_outer_value() const { return outer_.has_found_value(); }
  [[nodiscard]] AncestorColumns& ancestors() { return ancestors_; }
  [[nodiscard]] bool is_in_record() const { return record_depth_ != 0; }

  /// True if a row without a record is complete.
  bool take_outside(xml::Event event);
  /// At a record's start tag.
  void begin_record();
  /// The same, with the values from outside that `outer` has found.
  void begin_nested_record(Flattener& outer);
  /// Counts the records of a flattener of the same layout as its own.
  void absorb(const Flattener& other);
  /// True at the record's end.
  bool take_inside(xml::Event event);
  /// Takes the events of a record that no other table needs. Gives the one that it stopped at, which may be a start
  /// tag that `records` picks, if that is given.
  xml::Event read_record(select::Matcher* records);
  /// In place of all that, for a sibling of the last record that a stencil has read.
  void repeat_record(std::span<const select::Record::Repeated> model, const xml::StencilReader& stencils);
  [[nodiscard]] const select::Record& record() const { return record_; }
  /// The record is complete.
  void begin_rows() { rows_.begin(); }
  /// False when the record has no further row.
  bool next_row(table::Row& row);
  /// For a new document.
  void restart();

  /// A warning may yet have to list the paths in the records.
  [[nodiscard]] bool has_unmatched_paths() const;
  /// Logs what matched nothing, and what could be misread.
  void warn(const select::SeenPaths& seen, Diagnostics diagnostics) const;

 private:
  ROWTREE_INLINE bool take(xml::Event event, xml::Reader& reader);
  void set_name_cells();
  void fall_back();
  std::span<const table::CellType> json_types(std::span<const PaddedView> cells);
  void set_outer_cells();
  void open_record();
  [[nodiscard]] bool warn_of_misspelling(Id column, const select::SeenPaths& seen, Diagnostics diagnostics) const;
  [[noreturn]] void refuse_size();
  void warn_of_column(Id column, bool has_matched, const select::SeenPaths& seen, Diagnostics diagnostics) const;

  const Layout* layout_;
  select::Document* document_;
  /// The columns, and then one for each of their fallbacks in turn.
  std::vector<Column> parts_;
  select::Record record_;
  RowBuilder rows_;
  OuterColumns outer_;
  AncestorColumns ancestors_;
  /// Of a nested record, the cells from outside.
  Buffer outer_text_;
  /// The columns that hold the record's name, and that name.
  std::vector<Id> name_columns_;
  Buffer name_;
  /// The row, if there are fallbacks.
  std::vector<PaddedView> chosen_;
  std::vector<table::CellType> types_;
  std::size_t most_bytes_;
  std::size_t record_depth_ = 0;
  bool has_records_ = false;
};

}  // namespace rowtree::flatten
