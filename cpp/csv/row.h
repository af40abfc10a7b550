#pragma once

#include <algorithm>
#include <cstdint>
#include <span>
#include <string_view>

#include "base/buffer.h"
#include "base/error.h"

namespace rowtree::csv {

/// One record of a CSV file. Its views last until the reader's next call, or until the job returns.
struct Row {
  /// Unquoted, unescaped and, with `trim`, trimmed. Never none.
  std::span<const PaddedView> cells;
  /// As it stands in the file, without its line ending.
  PaddedView text;
  std::uint64_t line = 0;
  std::uint64_t byte_offset = 0;
  /// From 1, the first cell with text after its closing quote, which makes the row invalid. 0 if there is none.
  std::size_t malformed_cell = 0;

  [[nodiscard]] bool is_empty() const { return std::ranges::all_of(cells, &PaddedView::empty); }
  [[nodiscard]] Position position() const {
    return {.line = line, .column = 0, .byte_offset = static_cast<std::int64_t>(byte_offset)};
  }
};

enum class Read : std::uint8_t { row, need_input, end };

}  // namespace rowtree::csv
