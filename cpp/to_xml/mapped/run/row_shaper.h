// Decides from a row's weights which optional elements and which branches it writes, as if it were the only row. That
// depends only on which of its cells are filled, and on the types that they name.
#pragma once

#include <span>
#include <vector>

#include "to_xml/mapped/compile/compiled_mapping.h"
#include "to_xml/mapped/run/contents.h"
#include "to_xml/mapped/run/row_weights.h"

namespace rowtree::mapped {

struct RowShape {
  /// By element id.
  std::vector<std::uint8_t> presence;
  /// The written slots whose values come from the row. The computed ones are last, so that a bad amount is reported at
  /// its own item.
  std::vector<const Slot*> slots;
  /// The written elements that have a formula for their condition.
  std::vector<const Element*> conditions;
  /// It goes into no sum.
  bool is_left_out = false;
  /// Why the row cannot be written, if it has a cause.
  Fault fault;
};

class RowShaper {
 public:
  RowShaper(const CompiledMapping& mapping, std::size_t table, std::span<const PaddedView> cells)
      : mapping_(&mapping),
        grouping_(&mapping.grouping),
        cells_(cells),
        table_(table),
        weights_(mapping.tree, mapping.grouping, mapping.mapping, table, cells),
        counts_(mapping.tree.elements.size()) {}

  void decide(RowShape& shape);
  [[nodiscard]] const RowWeights& weights() const { return weights_; }

 private:
  using enum RowWeights::Mark;

  void visit(const Element& element);
  void visit_variant(const Element& element);
  void visit_run(const Part& run);
  void visit_choice(const Part& choice);
  void visit_part(const Part& part) { part.branches.empty() ? visit_run(part) : visit_choice(part); }
  [[nodiscard]] const Part* choose_branch(const Part& choice, int weight);
  [[nodiscard]] const Element* first_reason_outside(const Part& branch, const Part& other) const;
  /// Keeps the row's first fault.
  void refuse(const char* code, Pieces cause);

  const CompiledMapping* mapping_;
  const Grouping* grouping_;
  std::span<const PaddedView> cells_;
  std::size_t table_;
  RowWeights weights_;
  std::vector<std::uint64_t> counts_;
  RowShape* shape_ = nullptr;
};

}  // namespace rowtree::mapped
