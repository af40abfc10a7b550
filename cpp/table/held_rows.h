// Rows kept for later, in little more than their own bytes.
#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "base/buffer.h"
#include "csv/row.h"

namespace rowtree::table {

class HeldRows {
 public:
  /// Gives the row's number, from 0.
  std::uint32_t add(const csv::Row& row);
  /// Its `cells` last until the next call, its text as long as the rows are held.
  const csv::Row& at(std::size_t number);

  [[nodiscard]] std::size_t size() const { return starts_.size(); }
  [[nodiscard]] std::size_t bytes() const { return bytes_ + starts_.capacity() * sizeof(const char*); }

 private:
  /// A full block is never moved, so growing needs no second copy of everything.
  std::vector<Buffer> blocks_;
  std::size_t room_ = 0;
  std::size_t bytes_ = 0;
  std::vector<const char*> starts_;
  std::vector<PaddedView> cells_;
  csv::Row row_;
};

}  // namespace rowtree::table
