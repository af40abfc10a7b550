// What reason one row gives to write each element: a filled cell, a computed value, only constants, or none.
#pragma once

#include <span>
#include <vector>

#include "to_xml/mapped/compile/grouping.h"

namespace rowtree::mapped {

class RowWeights {
 public:
  enum Mark : std::uint8_t {
    /// These three pass from an element to its parent.
    kHasFilledCell = 1,
    kHasComputed = 2,
    kHasConstant = 4,
    /// It is written wherever its parent is.
    kWanted = 8,
    /// This row must not write it, even where the schema requires it.
    kBlocked = 16,
  };

  /// `cells` holds each row in turn, by column, with nothing for a blank.
  RowWeights(const ElementTree& tree, const Grouping& grouping, const Mapping& mapping, std::size_t table,
             std::span<const PaddedView> cells);

  void weigh_row();
  /// No row of the table ever writes it.
  [[nodiscard]] bool is_closed(const Element& element) const { return steady_marks_[element.id] == kBlocked; }
  /// A condition keeps the row from every element that could stand for it.
  [[nodiscard]] bool is_left_out() const { return is_left_out_ || has(tree_->root(), kBlocked); }
  [[nodiscard]] bool has(const Element& element, int marks) const { return (marks_[element.id] & marks) != 0; }
  /// 2 for a filled cell, 1 for only computed values or constants, 0 for nothing to write.
  [[nodiscard]] int of(const Part& part) const;
  /// The slot's cell is a reason to write its element.
  [[nodiscard]] bool is_filled(const Slot& slot) const { return slot.decides && !cells_[slot.link().column].empty(); }

 private:
  [[nodiscard]] std::uint8_t steady_marks_of(const Element& element) const;
  void choose_rows();
  void weigh(const Element& element);

  const ElementTree* tree_;
  const Grouping* grouping_;
  std::span<const PaddedView> cells_;
  /// Those with a condition, and those that stand for a row.
  std::vector<const Element*> guarded_elements_;
  std::vector<const Element*> row_elements_;
  bool has_several_row_elements_;
  /// By element id. No row changes the first two.
  std::vector<std::uint8_t> leads_to_rows_;
  std::vector<std::uint8_t> steady_marks_;
  std::vector<std::uint8_t> marks_;
  bool is_left_out_ = false;
};

}  // namespace rowtree::mapped
