#pragma once

#include <string_view>

namespace rowtree::xsd {

/// Whether `text` is an `xs:anyURI`: a URI reference (RFC 3986) once its spaces, non-ASCII characters and the like
/// are escaped. So only the delimiters, and `%`, can be at fault.
bool is_uri_reference(std::string_view text);

}  // namespace rowtree::xsd
