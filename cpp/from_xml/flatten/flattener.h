// Fills one table, by a complete layout, from the events that it is handed.
#pragma once

#include <cstddef>
#include <vector>

#include "from_xml/flatten/layout.h"
#include "from_xml/flatten/left_out.h"
#include "from_xml/flatten/outer_columns.h"
#include "from_xml/flatten/row_builder.h"
#include "select/document.h"
#include "select/seen_paths.h"

namespace rowtree::flatten {

class Flattener {
 public:
  /// `prefixes` are those of the columns. It and `layout` must outlive the flattener.
  Flattener(const Layout& layout, const select::Prefixes& prefixes, select::Document& document, Budget& budget);

  /// Whether it needs the events outside its records.
  [[nodiscard]] bool looks_outside() const { return !outer_.empty() || layout_->is_record_detected; }
  [[nodiscard]] bool is_in_record() const { return record_depth_ != 0; }

  void take_outside(xml::Event event);
  /// At a record's start tag.
  void begin_record();
  /// True at the record's end, after which its rows are to be taken.
  bool take_inside(xml::Event event);
  /// Takes the events of a record that no other table needs. Gives the one that it stopped at.
  xml::Event read_record();
  [[nodiscard]] RowBuilder& rows() { return rows_; }
  /// For a new document.
  void restart();

  /// Logs what matched nothing, what was left out, and what could be misread.
  void warn(const select::SeenPaths& seen, Diagnostics diagnostics) const;

 private:
  [[gnu::always_inline]] inline bool take(xml::Event event, xml::Reader& reader);
  [[noreturn]] void refuse_size();

  const Layout* layout_;
  select::Document* document_;
  select::Record record_;
  RowBuilder rows_;
  OuterColumns outer_;
  LeftOut left_out_;
  std::vector<Id> name_columns_;
  Buffer record_name_;
  std::size_t most_bytes_;
  std::size_t record_depth_ = 0;
  bool has_records_ = false;
};

}  // namespace rowtree::flatten
