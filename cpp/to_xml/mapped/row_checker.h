// Reads and checks every value that one row would write.
#pragma once

#include <span>
#include <vector>

#include "table/row_sink.h"
#include "to_xml/mapped/row_shaper.h"

namespace rowtree::mapped {

class RowChecker {
 public:
  RowChecker(const CompiledMapping& mapping, ItemReader& items);

  /// Returns false, and sets `fault`, if the row cannot be written.
  bool check(const table::Record& record, std::uint64_t row_number);

  /// From here on the same rows come again. What needed no change the first time is not checked twice.
  void start_second_pass() { is_second_pass_ = true; }

  /// These hold until the next row.
  [[nodiscard]] const Contents& contents() const { return contents_; }
  /// The cell as written; empty when it is blank.
  [[nodiscard]] PaddedView cell(std::size_t column) const { return cells_[column]; }
  /// What the row adds to a sum, as a plain decimal; empty for nothing.
  [[nodiscard]] std::string_view amount(const Slot& sum) const { return amounts_[sum.link().column].text.view(); }
  [[nodiscard]] bool is_left_out() const { return is_left_out_; }
  [[nodiscard]] std::uint64_t characters_removed() const { return characters_removed_; }
  [[nodiscard]] const Fault& fault() const { return fault_; }

 private:
  struct Amount {
    Buffer text;
    /// The call of `check` that read it.
    std::uint64_t turn = 0;
    bool was_refused = false;
  };

  /// A table's rows come in few shapes, and deciding one costs more than checking all its values.
  struct KnownShape {
    /// A byte for each used column, filled or not, then the cells that name types.
    Buffer outline;
    RowShape shape;
  };

  void take_cells(const table::Record& record);
  const RowShape& find_shape();
  /// Each returns false after setting the fault.
  bool fill_cell(const Slot& slot);
  bool fill_sum(const Slot& slot);
  [[gnu::noinline]] bool fill_number(const Slot& slot, std::uint64_t row_number);
  [[gnu::noinline]] bool fill_computed(const Slot& slot, std::string_view text);
  [[gnu::noinline]] bool refuse(const Fault& fault);
  [[gnu::noinline]] bool refuse_value(const Slot& slot);
  [[gnu::noinline]] bool refuse_blank(const Slot& slot);
  void refuse_cell(const Slot& slot, const char* code, std::string_view joint, const std::string& cause);

  const CompiledMapping* mapping_;
  const Grouping* grouping_;
  std::span<const table::Field> fields_;
  ItemReader* items_;
  std::vector<std::size_t> used_columns_;
  std::vector<std::size_t> type_columns_;

  std::vector<PaddedView> cells_;
  const table::Row* row_ = nullptr;
  RowShaper shaper_;
  /// By a hash of the outline. A newcomer takes the place.
  std::vector<KnownShape> known_shapes_;
  Buffer outline_;

  std::vector<Amount> amounts_;
  std::vector<Reading> readings_;
  Contents contents_;
  Fault fault_;
  std::uint64_t turn_ = 0;
  std::uint64_t characters_removed_ = 0;
  bool is_left_out_ = false;
  bool is_second_pass_ = false;
};

}  // namespace rowtree::mapped
