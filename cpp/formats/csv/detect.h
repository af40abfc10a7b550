// Finds a file's dialect from its start. Each candidate reads the sample, and is scored by the rows that it explains.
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

/// No UTF-8 text has this byte, so each row is one cell.
inline constexpr std::string_view kNoDelimiter = "\xFF";

/// The start of a file. With `is_whole`, it is all of it.
struct Sample {
  std::string_view text;
  bool is_whole = false;
};

struct Detection {
  Dialect dialect;
  /// Another delimiter that fits as well.
  std::string_view rival;
};

/// Fills in what `given` leaves open. Its delimiter is `kNoDelimiter` only if `may_have_none`.
Detection detect_dialect(Sample sample, const Dialect& given, bool may_have_none);
/// Whether a dialect whose delimiter is known needs a sample, after a first line such as this.
bool may_need_sample(std::string_view line, const Dialect& dialect);

}  // namespace rowtree::csv
