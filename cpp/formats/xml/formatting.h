// The formatting options that every layout shares.
#pragma once

#include <cstddef>
#include <string>

#include "base/buffer.h"
#include "formats/xml/escape.h"

namespace rowtree::xml {

struct Formatting {
  /// One level of indentation. Empty: no line breaks either.
  std::string indent;
  Escapes text;
  /// For values in double quotes.
  Escapes attribute{.double_quote = true, .tab_and_line_feed = true};

  /// Starts a line at `depth`, if the output is indented.
  void break_line(Buffer& out, std::size_t depth) const;
};

}  // namespace rowtree::xml
