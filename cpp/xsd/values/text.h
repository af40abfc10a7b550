// The facet `whiteSpace`.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "base/text.h"

namespace rowtree::xsd {

enum class Whitespace : std::uint8_t { preserve, replace, collapse };

inline std::string_view without_outer_spaces(std::string_view text) {
  while (!text.empty() && is_space(text.front())) text.remove_prefix(1);
  while (!text.empty() && is_space(text.back())) text.remove_suffix(1);
  return text;
}

/// `text` itself if it needs no change, else a view of `scratch`.
std::string_view normalize(std::string_view text, Whitespace whitespace, std::string& scratch);

}  // namespace rowtree::xsd
