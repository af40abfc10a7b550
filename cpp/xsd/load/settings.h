#pragma once

#include <string_view>
#include <vector>

namespace rowtree::xsd {

struct SchemaFile {
  /// As the user gave it.
  std::string_view path;
  std::string_view text;
};

/// What it views must outlive the schemas.
struct SchemaSettings {
  std::vector<SchemaFile> files;
  /// Both are empty unless the user has named them.
  std::string_view main;
  std::string_view root;
};

}  // namespace rowtree::xsd
