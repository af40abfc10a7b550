// The two parts of an XML name such as `xs:element`.
#pragma once

#include <string_view>

namespace rowtree {

/// Empty if the name has none.
inline std::string_view prefix_of(std::string_view qualified) {
  return qualified.substr(0, qualified.contains(':') ? qualified.find(':') : 0);
}

inline std::string_view local_of(std::string_view qualified) { return qualified.substr(qualified.find(':') + 1); }

}  // namespace rowtree
