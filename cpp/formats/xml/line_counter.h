// Lines and columns, counted apart from parsing so that the parser's loops need not stop at line breaks.
#pragma once

#include <cstdint>

#include "base/buffer.h"

namespace rowtree::xml {

/// LF, CRLF and CR each end a line.
class LineCounter {
 public:
  /// Moves past the next stretch of the text.
  void advance(PaddedView text);

  [[nodiscard]] std::uint64_t line() const { return line_; }
  [[nodiscard]] std::uint64_t column() const { return column_; }

 private:
  std::uint64_t line_ = 1;
  std::uint64_t column_ = 1;
  bool follows_carriage_return_ = false;
};

}  // namespace rowtree::xml
