// Reads and checks every value that one row of a table would write.
#pragma once

#include <memory>
#include <span>
#include <vector>

#include "base/hints.h"
#include "to_xml/mapped/run/computed_values.h"
#include "to_xml/mapped/run/row_cells.h"
#include "to_xml/mapped/run/row_shaper.h"

namespace rowtree::mapped {

/// The values of the row that was checked last. It is as large as the whole mapping, so all tables share one.
struct RowValues {
  struct Amount {
    Decimal value;
    /// The call of `check` that read it.
    std::uint64_t turn = 0;
    bool was_refused = false;
  };

  RowValues(const ElementTree& tree, std::size_t column_count);

  /// By column.
  std::vector<Amount> amounts;
  /// By slot id.
  std::vector<Reading> readings;
  std::vector<Buffer> made;
  std::vector<Decimal> addends;
  Contents contents;
  std::uint64_t turn = 0;
};

class RowChecker {
 public:
  RowChecker(const CompiledMapping& mapping, std::size_t table, const RowCells& cells, ItemReader& items,
             ComputedValues& computed, RowValues& values);

  /// Of the row in `cells`. Returns false, and sets `fault`, if it cannot be written.
  bool check();

  /// From here on the same rows come again. What needed no change the first time is not checked twice.
  void start_second_pass() { is_second_pass_ = true; }

  [[nodiscard]] std::size_t table() const { return table_; }
  /// These hold until the next row of any table.
  [[nodiscard]] const Contents& contents() const { return values_->contents; }
  [[nodiscard]] const RowCells& cells() const { return *cells_; }
  /// What the row adds to a sum.
  [[nodiscard]] const Decimal& amount(const Slot& sum) const { return values_->amounts[sum.link().column].value; }
  /// What a written slot adds to the totals that read it.
  [[nodiscard]] const Decimal& addend(const Slot& slot) const { return values_->addends[slot.id]; }
  /// How often the row writes an element.
  [[nodiscard]] std::size_t instances_of(const Element& element) const;
  [[nodiscard]] bool is_left_out() const { return is_left_out_; }
  [[nodiscard]] std::uint64_t characters_removed() const { return characters_removed_; }
  [[nodiscard]] const Fault& fault() const { return fault_; }

 private:
  /// A table's rows come in few shapes, and deciding one costs more than checking all its values.
  struct KnownShape {
    /// A byte for each used column, filled or not, then the cells that name types.
    Buffer outline;
    RowShape shape;
  };

  const RowShape& find_shape();
  /// Each returns false after setting the fault.
  bool fill_cell(const Slot& slot);
  bool fill_sum(const Slot& slot);
  ROWTREE_APART bool fill_other(const Slot& slot);
  bool fill_pieces(const Slot& slot);
  bool fill_computed(const Slot& slot);
  ROWTREE_APART bool fill_addend(const Slot& slot);
  ROWTREE_APART bool refuse(const Fault& fault);
  ROWTREE_APART bool refuse_value(const Slot& slot);
  ROWTREE_APART bool refuse_blank(const Slot& slot);
  ROWTREE_APART bool refuse_formula(std::size_t column, const LinkStep& step);
  void refuse_cell(const Slot& slot, const char* code, std::string_view joint, const std::string& cause);

  const CompiledMapping* mapping_;
  const Grouping* grouping_;
  std::size_t table_;
  const RowCells* cells_;
  std::span<const PaddedView> texts_;
  ItemReader* items_;
  ComputedValues* computed_;
  /// Those whose being filled or not bears on the shape.
  std::vector<std::size_t> used_columns_;
  std::vector<std::size_t> type_columns_;

  RowShaper shaper_;
  /// By a hash of the outline. A newcomer takes the place.
  std::vector<std::unique_ptr<KnownShape>> known_shapes_;
  Buffer outline_;

  RowValues* values_;
  Buffer text_;
  Fault fault_;
  std::uint64_t characters_removed_ = 0;
  bool is_left_out_ = false;
  bool is_second_pass_ = false;
};

}  // namespace rowtree::mapped
