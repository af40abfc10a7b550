// The namespace declarations in scope (Namespaces in XML 1.0), and a number for each URI.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "formats/xml/names.h"

namespace rowtree::xml {

/// Equal numbers mean equal URIs. A number lasts while its URI is in scope, or for good after `Namespaces::keep`;
/// then it is used again, so that a new URI in every record takes no memory.
using NamespaceId = std::uint32_t;
inline constexpr NamespaceId kNoNamespace = 0;
/// That of the `xml` prefix.
inline constexpr NamespaceId kXmlNamespace = 1;
inline constexpr std::string_view kXmlNamespaceUri = "http://www.w3.org/XML/1998/namespace";

/// The prefixes xml and xmlns and their namespaces cannot be bound otherwise.
constexpr bool is_reserved(std::string_view prefix, std::string_view uri) {
  return prefix == "xmlns" || uri == "http://www.w3.org/2000/xmlns/" || (prefix == "xml") != (uri == kXmlNamespaceUri);
}

struct Binding {
  /// Empty for the default namespace.
  std::string_view prefix;
  /// `kNoNamespace` after `xmlns=""`.
  NamespaceId id = kNoNamespace;
  /// A later binding in scope has the same prefix.
  bool is_hidden = false;
  /// The index of the binding that this one hides, if there is one.
  std::optional<std::uint32_t> hides;
  /// From 1, among all that were ever made.
  std::uint64_t number = 0;
};

class Namespaces {
 public:
  Namespaces();

  /// Nothing if the prefix is not declared. The empty prefix gives the default namespace or `kNoNamespace`.
  [[nodiscard]] std::optional<NamespaceId> resolve(std::string_view prefix) const;
  [[nodiscard]] NamespaceId default_namespace() const { return default_; }
  /// Empty for `kNoNamespace`. The view lasts as long as the number.
  [[nodiscard]] std::string_view uri(NamespaceId id) const { return uris_[id].entry->first; }
  /// The number of a URI, whether in scope or not, valid for the reader's whole life.
  NamespaceId keep(std::string_view uri);
  /// Every declaration of the open elements, outermost first.
  [[nodiscard]] std::span<const Binding> bindings() const { return bindings_; }
  /// The same number means the same declarations.
  [[nodiscard]] std::uint64_t scope() const { return bindings_.empty() ? 0 : bindings_.back().number; }

  // The reader's side.
  const Binding& bind(std::string_view prefix, std::string_view uri);
  /// Keeps only the first `count` bindings.
  void unbind_to(std::size_t count);
  /// Roughly the memory that the bindings take.
  [[nodiscard]] std::size_t bytes() const { return bytes_; }

 private:
  struct Uri {
    NameMap::iterator entry;
    std::uint64_t uses = 0;
  };
  struct Resolved {
    std::string_view prefix;
    NamespaceId id = kNoNamespace;
  };

  std::vector<Binding> bindings_;
  NameMap binding_by_prefix_;
  std::vector<Uri> uris_;
  NameMap id_by_uri_;
  std::vector<NamespaceId> free_ids_;
  NamespaceId default_ = kNoNamespace;
  std::size_t bytes_ = 0;
  std::uint64_t binding_count_ = 0;
  /// The latest answers of `resolve`, which spare most names the tree.
  mutable std::array<Resolved, 16> recent_{};
};

}  // namespace rowtree::xml
