#include "xml/formatting.h"

namespace rowtree::xml {

Formatting Formatting::from(const Value& options) {
  const Value& indent = options["indent"];
  const bool quotes = options["escapeQuotes"].boolean();
  const bool whitespace = options["escapeAttributeWhitespace"].boolean(true);
  const auto spaces = static_cast<std::size_t>(indent.integer(indent.boolean() ? 2 : 0));
  return {
      .indent = indent.text() == "tab" ? "\t" : std::string(spaces, ' '),
      .text = {.double_quote = quotes, .apostrophe = quotes},
      .attribute = {.double_quote = true,
                    .apostrophe = quotes,
                    .carriage_return = whitespace,
                    .tab_and_line_feed = whitespace},
  };
}

void Formatting::break_line(Buffer& out, std::size_t depth) const {
  if (indent.empty()) return;
  out.push('\n');
  for (std::size_t level = 0; level < depth; ++level) out.append(indent);
}

}  // namespace rowtree::xml
