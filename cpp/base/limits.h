#pragma once

#include <cstddef>

namespace rowtree {

/// The limit options. These values serve native callers; the package always passes its own.
struct Limits {
  std::size_t max_record_bytes = std::size_t{64} << 20;
  std::size_t max_columns = 65'536;
  std::size_t max_depth = 1'000;
  std::size_t max_attributes = 10'000;
  std::size_t max_buffered_bytes = std::size_t{1} << 30;
};

}  // namespace rowtree
