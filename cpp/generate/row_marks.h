// What weighing a row notes of each node.
#pragma once

#include <cstdint>

namespace rowtree::generate {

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

}  // namespace rowtree::generate
