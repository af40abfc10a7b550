#include "xml/root_namespaces.h"

#include "base/error.h"
#include "xml/names.h"

namespace rowtree::xml {

void check_root_namespaces(const Value& namespaces) {
  constexpr std::string_view kXmlNamespace = "http://www.w3.org/XML/1998/namespace";
  constexpr std::string_view kXmlnsNamespace = "http://www.w3.org/2000/xmlns/";
  for (std::size_t i = 0; i < namespaces.keys().size(); ++i) {
    const std::string& prefix = namespaces.keys()[i];
    const std::string_view uri = namespaces.items()[i].text();
    const bool is_reserved = prefix == "xmlns" || uri == kXmlnsNamespace || (prefix == "xml") != (uri == kXmlNamespace);
    if (!is_reserved && (prefix.empty() || (is_ncname(prefix) && !uri.empty()))) continue;
    fail("OPTION_INVALID", {}, {"`namespaces` cannot bind the prefix ", excerpt(prefix), " to ", excerpt(uri)});
  }
}

}  // namespace rowtree::xml
