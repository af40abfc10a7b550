// Characters that a reader cannot see, and so cannot find in a message that quotes them.
#pragma once

#include <string>
#include <string_view>

namespace rowtree {

/// It takes no room when it is shown.
bool has_no_width(char32_t character);
/// "U+200B".
std::string code_point(char32_t character);
/// The first character that has no width or passes for a plain space: "a zero-width space (U+200B) at position 3".
/// Empty if there is none.
std::string describe_invisible(std::string_view text);

}  // namespace rowtree
