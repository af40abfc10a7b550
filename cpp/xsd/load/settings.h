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
  /// Then the files of other namespaces are loaded too, for wildcards and `xsi:type` to find; and what can be checked
  /// but not written, such as an `xs:ENTITY`, is no error.
  bool is_for_validation = false;
};

}  // namespace rowtree::xsd
