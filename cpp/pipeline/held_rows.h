// Rows kept for later, in little more than their own bytes.
#pragma once

#include <cstddef>
#include <vector>

#include "base/budget.h"
#include "base/buffer.h"
#include "pipeline/row.h"

namespace rowtree::table {

class HeldRows {
 public:
  explicit HeldRows(Budget& budget) : lease_(budget) {}

  /// False, with nothing held, when the budget lacks the room: `lease().refuse` then says so.
  [[nodiscard]] bool add(const Row& row);
  /// From 0. Its `cells` last until the next call, its text as long as the row is held.
  const Row& at(std::size_t number);
  /// The others are then numbered from 0.
  void drop_first(std::size_t count);

  [[nodiscard]] std::size_t size() const { return starts_.size(); }
  [[nodiscard]] const Lease& lease() const { return lease_; }

 private:
  Lease lease_;
  /// A full block is never moved, so growing needs no second copy of everything.
  std::vector<Buffer> blocks_;
  std::size_t room_ = 0;
  std::size_t bytes_ = 0;
  std::vector<const char*> starts_;
  std::vector<PaddedView> cells_;
  std::vector<CellType> types_;
  std::vector<std::uint32_t> merged_across_;
  std::vector<std::uint32_t> percentages_;
  Row row_;
};

}  // namespace rowtree::table
