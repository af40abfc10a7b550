#include "formats/xml/formatting.h"

namespace rowtree::xml {

void Formatting::break_line(Buffer& out, std::size_t depth) const {
  if (indent.empty()) return;
  out.push('\n');
  for (std::size_t level = 0; level < depth; ++level) out.append(indent);
}

}  // namespace rowtree::xml
