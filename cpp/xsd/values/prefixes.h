// The namespaces in scope at one place, in a schema or a document. They give an `xs:QName` its meaning.
#pragma once

#include <cstddef>
#include <optional>
#include <string_view>

#include "formats/xml/names.h"
#include "xsd/model/model.h"

namespace rowtree::xsd {

class Prefixes {
 public:
  Prefixes() = default;
  Prefixes(const Prefixes&) = delete;
  Prefixes& operator=(const Prefixes&) = delete;
  virtual ~Prefixes() = default;

  /// Nothing if the prefix is not declared. The empty prefix gives the default namespace, or else an empty URI.
  [[nodiscard]] virtual std::optional<std::string_view> uri_of(std::string_view prefix) const = 0;

  /// Nothing unless `text` is a name whose prefix is declared.
  [[nodiscard]] std::optional<QName> expand(std::string_view text) const {
    const std::size_t colon = text.find(':');
    const auto uri = uri_of(text.substr(0, colon == std::string_view::npos ? 0 : colon));
    return uri && xml::is_qname(text) ? std::optional(QName{*uri, text.substr(colon + 1)}) : std::nullopt;
  }
};

}  // namespace rowtree::xsd
