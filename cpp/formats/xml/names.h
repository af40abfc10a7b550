// The characters of XML names (XML 1.0 fifth edition, section 2.3).
#pragma once

#include <string>
#include <string_view>

#include "base/name_table.h"
#include "base/text.h"

namespace rowtree::xml {

/// Neither accepts the colon, which namespaces reserve.
bool is_name_start(char32_t character);
bool is_name_character(char32_t character);

/// A name without a colon. All texts here are valid UTF-8.
bool is_ncname(std::string_view text);
/// An NCName, or two with a colon between them.
bool is_qname(std::string_view text);
/// The productions Name and Nmtoken, which allow colons anywhere.
bool is_name(std::string_view text);
bool is_name_token(std::string_view text);

/// An NCName for any text: "_" stands for each run of other characters.
std::string nearest_name(std::string_view text);

/// The end of the run of name characters and colons that begins at `from`.
const char* skip_name_characters(const char* from, const char* end);

}  // namespace rowtree::xml
