// Finds the header where it comes again, as in joined files, and puts the columns below it back in their order.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <string_view>
#include <utility>
#include <vector>

#include "layout/header.h"
#include "layout/sketch.h"

namespace rowtree::table {

class RepeatedHeader {
 public:
  explicit RepeatedHeader(const Header& header);

  /// A quick test of one cell.
  [[nodiscard]] bool may_match(std::span<const PaddedView> cells) const {
    const std::string_view cell = probe_ < cells.size() ? cells[probe_] : PaddedView();
    return !cell.empty() && (sizes_[slot_of(cell.front())] & size_bit(cell.size())) != 0;
  }

  /// True for a row of the header. Its order of columns holds from then on.
  bool take(const Sketch& row);

  /// From now on, each cell goes to its column among `targets`.
  void reorder(std::vector<std::size_t> targets) {
    targets_ = std::move(targets);
    has_every_column_ = false;
  }

  [[nodiscard]] bool is_reordered() const { return !targets_.empty(); }
  /// The columns are in another order, and none is missing.
  [[nodiscard]] bool has_every_column() const { return has_every_column_; }
  /// It lasts until the next call. A row of the wrong width keeps a wrong one.
  const Row& in_order(const Row& row, bool is_ragged);

 private:
  static std::size_t slot_of(char byte) { return static_cast<unsigned char>(byte) % 32U; }
  static std::uint32_t size_bit(std::size_t size) { return std::uint32_t{1} << (size % 32); }
  bool take_reordered(const Sketch& row);

  const Header* header_;
  std::size_t probe_ = 0;
  /// For a first byte in either letter case, the sizes of the names that may begin with it.
  std::array<std::uint32_t, 32> sizes_{};
  /// For each cell, its column or `kNone`.
  std::vector<std::size_t> targets_;
  bool has_every_column_ = false;
  std::vector<PaddedView> cells_;
  std::vector<CellType> types_;
  std::vector<std::uint32_t> percentages_;
  Row row_;
};

}  // namespace rowtree::table
