// How JSON output is laid out.
#pragma once

#include <cstddef>
#include <string>

#include "base/buffer.h"

namespace rowtree::json {

struct Style {
  /// JSON Lines. Otherwise the output is one value, such as an array with an item on each line.
  bool is_lines = false;
  /// One level of indentation. If it is empty, a record has no line breaks or spaces. JSON Lines ignores it.
  std::string indent;

  [[nodiscard]] bool is_indented() const { return !is_lines && !indent.empty(); }
  /// Starts a line at `depth`, if the output is indented.
  void break_line(Buffer& out, std::size_t depth) const {
    if (!is_indented()) return;
    out.push('\n');
    for (std::size_t level = 0; level < depth; ++level) out.append(indent);
  }
};

}  // namespace rowtree::json
