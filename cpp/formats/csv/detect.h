// Finds a file's delimiter from its start.
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>

#include "formats/csv/dialect.h"

namespace rowtree::csv {

inline constexpr std::size_t kSampleBytes = std::size_t{1} << 16;

/// Excel's first line `sep=;`.
struct SeparatorLine {
  std::string delimiter;
  /// With its line ending. 0 if the file has no such line.
  std::size_t size = 0;
};

/// Nothing while `start` is too short to tell. With `is_whole`, no more will come.
std::optional<SeparatorLine> find_separator_line(std::string_view start, bool is_whole);

struct Detection {
  std::string_view delimiter = ",";
  /// Another candidate that fits as well.
  std::string_view rival;
};

/// The candidate that gives the most rows one width above 1. `is_whole` says that the sample is all of the file.
Detection detect_delimiter(std::string_view sample, bool is_whole, const Dialect& dialect);

}  // namespace rowtree::csv
