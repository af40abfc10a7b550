// Identity constraints: `key`, `keyref` and `unique`, with their small subset of XPath (Structures 3.11.6).
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "xsd/model/model.h"

namespace rowtree::xsd {

struct NameTest {
  [[nodiscard]] bool matches(const QName& name) const {
    return (local == "*" || local == name.local) && (!uri || *uri == name.uri);
  }

  /// Nothing for a bare `*`.
  std::optional<std::string_view> uri;
  std::string_view local;
};

/// A selector or a field.
struct Selection {
  struct Path {
    /// It begins with `.//`.
    bool is_at_any_depth = false;
    /// Without the steps that are `.`.
    std::vector<NameTest> steps;
    std::optional<NameTest> attribute;
  };

  /// As the schema writes it.
  std::string_view source;
  /// The alternatives.
  std::vector<Path> paths;
  /// Where it leads, as messages write a path. Empty if it may lead to several.
  std::string plain_path;
};

struct Constraint {
  enum class Kind : std::uint8_t { unique, key, keyref };

  Kind kind = Kind::unique;
  QName name;
  Selection selector;
  std::vector<Selection> fields;
  /// Of a keyref.
  const Constraint* referred = nullptr;
};

}  // namespace rowtree::xsd
