// Decides what one row gives, as if it were the table's only row, and checks every value that would be written.
//
// First each node is weighed, children before parents: a filled cell, a computed value or only constants. Then the
// weights decide from the top down which optional nodes and which branches are written.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "generate/filling.h"
#include "generate/item_reader.h"
#include "table/reader.h"

namespace rowtree::generate {

class RowFiller {
 public:
  RowFiller(const Plan& plan, std::span<const table::Field> fields, ItemReader& items);

  /// Returns false, and sets `fault`, if the row cannot be written.
  bool fill(const table::Record& record, std::uint64_t row_number);

  /// These hold until the next row.
  [[nodiscard]] const Filling& filling() const { return filling_; }
  /// The cell as written; empty when it is blank.
  [[nodiscard]] PaddedView cell(std::size_t column) const { return cells_[column]; }
  /// What the row adds to a sum, as a plain decimal; empty for nothing.
  [[nodiscard]] std::string_view amount(const Slot& sum) const { return amounts_[sum.link().column].text.view(); }
  /// `when` keeps it from every element that could stand for it. It goes into no sum.
  [[nodiscard]] bool is_left_out() const { return is_left_out_; }
  [[nodiscard]] std::uint64_t characters_removed() const { return characters_removed_; }

  struct Fault {
    const char* code = nullptr;
    std::string reason;
    bool has_bad_date = false;
  };
  [[nodiscard]] const Fault& fault() const { return fault_; }

 private:
  struct Amount {
    Buffer text;
    /// The call of `fill` that read it.
    std::uint64_t turn = 0;
  };

  void choose_rows();
  void weigh(const Node& node);
  [[nodiscard]] int weight_of(const Part& part) const;

  void visit(const Node& node);
  void visit_variant(const Node& node);
  void visit_run(const Part& run);
  void visit_choice(const Part& choice);
  void visit_part(const Part& part) { part.branches.empty() ? visit_run(part) : visit_choice(part); }
  [[nodiscard]] const Part* choose_branch(const Part& choice, int weight);
  [[nodiscard]] const Node* first_reason_outside(const Part& branch, const Part& other) const;
  void fill_slot(const Slot& slot);
  void fill_sum(const Slot& slot);
  void fill_computed(const Slot& slot, std::string_view text);

  /// Keeps the row's first fault.
  void refuse(const char* code, Pieces reason);
  [[nodiscard]] std::string column_of(const Slot& slot) const;

  const Plan* plan_;
  std::span<const table::Field> fields_;
  ItemReader* items_;
  std::vector<std::size_t> used_columns_;
  /// The nodes that `when` or `rowElement` names.
  std::vector<const Node*> guarded_nodes_;
  std::vector<const Node*> row_nodes_;
  /// By node id: the marks that no row changes.
  std::vector<std::uint8_t> steady_marks_;

  std::vector<PaddedView> cells_;
  std::vector<Amount> amounts_;
  std::vector<Reading> readings_;
  std::vector<std::uint8_t> marks_;
  std::vector<std::uint64_t> counts_;
  Filling filling_;
  Fault fault_;
  std::uint64_t turn_ = 0;
  std::uint64_t row_number_ = 0;
  std::uint64_t characters_removed_ = 0;
  bool is_left_out_ = false;
};

}  // namespace rowtree::generate
