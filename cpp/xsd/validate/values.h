// The value of an attribute or an element, against its type and its declaration.
#pragma once

#include <optional>
#include <string_view>

#include "base/hints.h"
#include "xsd/validate/open_document.h"

namespace rowtree::xsd {

/// What an attribute that is absent, or an element that is empty, is taken to hold.
inline std::optional<std::string_view> implied_value(const Declaration& declaration) {
  return declaration.fixed ? declaration.fixed : declaration.default_value;
}

/// `check_value`, for one that is fixed, names something else, or is not accepted.
bool check_unusual_value(OpenDocument& document, const SimpleType& type, const Declaration* declaration,
                         std::string_view value, std::string_view attribute);

/// False if it has been reported. `attribute` is empty for an element's text.
ROWTREE_INLINE bool check_value(OpenDocument& document, const SimpleType& type, const Declaration* declaration,
                                std::string_view value, std::string_view attribute) {
  const bool is_usual = !type.names_others && (declaration == nullptr || !declaration->fixed);
  return (is_usual && type.accepts(value, &document)) ||
         check_unusual_value(document, type, declaration, value, attribute);
}

}  // namespace rowtree::xsd
