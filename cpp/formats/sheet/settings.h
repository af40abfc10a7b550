#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace rowtree::sheet {

enum class Hidden : std::uint8_t { stop, skip, include };

struct Settings {
  /// A name, or else a position from 1.
  std::optional<std::string> sheet;
  /// It was given as a number, so it is a position, or else a name.
  bool prefers_position = false;
  /// Cells, or the name of some.
  std::optional<std::string> range;
  Hidden hidden = Hidden::stop;
  bool keeps_currencies = false;
  /// Errors, such as #N/A, that the user reads as blank, and so need no note.
  std::vector<std::string> null_values;
  /// How many rows with values settle the sheet's width. A later, wider one is as invalid as it would be in CSV.
  std::size_t rows_for_width = 1000;
};

}  // namespace rowtree::sheet
