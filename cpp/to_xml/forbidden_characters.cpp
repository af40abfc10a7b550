#include "to_xml/forbidden_characters.h"

#include <cstddef>

#include "base/invisible.h"
#include "base/text.h"
#include "base/utf8.h"

namespace rowtree {

bool report_forbidden_character(Diagnostics diagnostics, std::uint64_t line, std::string_view column,
                                std::string_view cell) {
  for (std::size_t at = 0; at < cell.size(); ++at) {
    const bool is_control = static_cast<unsigned char>(cell[at]) < ' ' && !is_space(cell[at]);
    if (!is_control && (cell[at] != '\xEF' || !has_word("\xEF\xBF\xBE \xEF\xBF\xBF", cell.substr(at, 3)))) continue;
    const char* start = cell.data() + at;
    diagnostics.warn(
        "CHARACTERS_REMOVED", line,
        {"column ", excerpt(column), " has ", code_point(utf8::decode(start)), " at position ",
         utf8::count_characters(cell.substr(0, at)) + 1, ", which XML cannot hold, so it must be removed"});
    return true;
  }
  return false;
}

}  // namespace rowtree
