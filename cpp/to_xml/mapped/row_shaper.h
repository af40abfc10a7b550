// Decides which nodes one row writes, as if it were the table's only row. That depends only on which of its cells are
// filled, and on the types that they name.
//
// First each node is weighed, children before parents: a filled cell, a computed value or only constants
// (row_weights.cpp). Then the weights decide from the top down which optional nodes and which branches are written
// (row_shaper.cpp).
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "to_xml/mapped/filling.h"
#include "table/field.h"

namespace rowtree::generate {

/// Why a row cannot be written.
struct RowFault {
  /// Null for no fault.
  const char* code = nullptr;
  std::string reason;
  bool has_bad_date = false;
};

struct RowShape {
  /// By node id.
  std::vector<std::uint8_t> presence;
  /// The written slots whose values come from the row. Totals are last, so that a bad amount is reported at its own
  /// item.
  std::vector<const Slot*> slots;
  /// `when` keeps the row from every element that could stand for it. It goes into no sum.
  bool is_left_out = false;
  RowFault fault;
};

/// `column "Net" (line/@net)`
std::string describe_column(std::span<const table::Field> fields, const Slot& slot);

class RowShaper {
 public:
  /// `cells` holds each row in turn, by column, with nothing for a blank.
  RowShaper(const Plan& plan, std::span<const table::Field> fields, std::span<const PaddedView> cells);

  void decide(RowShape& shape);

 private:
  /// What weighing notes of each node.
  enum Mark : std::uint8_t {
    /// These three pass from a node to its parent.
    kHasFilledCell = 1,
    kHasComputed = 2,
    kHasConstant = 4,
    /// It is written wherever its parent is.
    kWanted = 8,
    /// This row must not write it, even where the schema requires it.
    kBlocked = 16,
  };

  static std::uint8_t steady_marks_of(const Node& node);
  void weigh_nodes();
  void choose_rows();
  void weigh(const Node& node);
  [[nodiscard]] int weight_of(const Part& part) const;
  /// The slot's cell is a reason to write its node.
  [[nodiscard]] bool is_filled(const Slot& slot) const { return slot.decides && !cells_[slot.link().column].empty(); }

  void visit(const Node& node);
  void visit_variant(const Node& node);
  void visit_run(const Part& run);
  void visit_choice(const Part& choice);
  void visit_part(const Part& part) { part.branches.empty() ? visit_run(part) : visit_choice(part); }
  [[nodiscard]] const Part* choose_branch(const Part& choice, int weight);
  [[nodiscard]] const Node* first_reason_outside(const Part& branch, const Part& other) const;

  /// Keeps the row's first fault.
  void refuse(const char* code, Pieces reason);
  [[nodiscard]] std::string column_of(const Slot& slot) const { return describe_column(fields_, slot); }

  const Plan* plan_;
  std::span<const table::Field> fields_;
  std::span<const PaddedView> cells_;
  /// The nodes that `when` or `rowElement` names.
  std::vector<const Node*> guarded_nodes_;
  std::vector<const Node*> row_nodes_;
  /// By node id. No row changes the steady marks.
  std::vector<std::uint8_t> steady_marks_;
  std::vector<std::uint8_t> marks_;
  std::vector<std::uint64_t> counts_;
  std::vector<const Slot*> totals_;
  RowShape* shape_ = nullptr;
};

}  // namespace rowtree::generate
