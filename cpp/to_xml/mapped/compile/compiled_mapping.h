// Everything that is settled before the first row, from the mapping, the schemas and the table's fields.
#pragma once

#include <span>

#include "base/diagnostics.h"
#include "to_xml/mapped/compile/grouping.h"
#include "to_xml/mapped/run/item_reader.h"
#include "xsd/model/schema_set.h"

namespace rowtree::mapped {

class CompiledMapping {
 public:
  /// Rows may be written by it only if there are no `problems`.
  CompiledMapping(const Mapping& given, xsd::SchemaSet& schemas, std::span<const Fields> tables,
                  formula::Environment& formulas, ItemReader& items, Diagnostics diagnostics);

  /// Reports what was inferred, and warns of what may not be meant.
  void report(Diagnostics diagnostics) const;
  /// The public `rowElement`: null, a path or an array of them.
  [[nodiscard]] Value row_element() const;
  /// The remedy for blanks in these columns, if `fillDown` can reach them.
  [[nodiscard]] std::vector<Remedy> filling_down(std::span<const std::size_t> blank) const;
  [[nodiscard]] const table::Field& field_of(const Slot& slot) const { return columns.field(slot.link().column); }
  /// Of a slot that has no column.
  [[nodiscard]] const table::Spelling& spelling_of(const Slot& slot) const {
    return slot.link().formula != nullptr ? slot.link().formula->result().spelling : mapping.spelling;
  }
  /// `column "Net" (line/@net)`
  [[nodiscard]] std::string describe_column(const Slot& slot) const;
  /// Appends a spelling that is the same for equal values of a slot that has a column.
  void append_comparable(Buffer& out, const Slot& slot, PaddedView value) const;
  [[nodiscard]] bool same_value(const Slot& slot, PaddedView left, PaddedView right) const;
  [[nodiscard]] const Slot& document_id() const { return *tree.root().slots.back(); }

  const Mapping& mapping;
  Problems problems;
  Columns columns;
  /// Null with a schema.
  std::unique_ptr<ImpliedSchema> implied;
  LinkTree links;
  const xsd::Element& root;
  ElementTree tree;
  Grouping grouping;
  /// What was linked automatically, from path to column.
  Value added_links = Value::object();
  /// `{ column, candidates }` for each column that nothing uses.
  Value unlinked = Value::array();

 private:
  void link_automatically(xsd::SchemaSet& schemas);
  void check_constant(Slot& slot, ItemReader& items, Diagnostics diagnostics);
  void check_types(const Slot& slot);

  /// The numbers of those in `unlinked`.
  std::vector<std::size_t> unlinked_columns_;
};

/// An operand's value is a cell, and after it this byte plus the cell's type. UTF-8 never has those bytes.
inline constexpr unsigned char kFirstTypeByte = 0xF8;

/// A slot's value in a message.
std::string shown(PaddedView value);
Value array_of(std::span<const std::string> texts);

}  // namespace rowtree::mapped
