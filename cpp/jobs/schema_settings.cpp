#include "jobs/schema_settings.h"

namespace rowtree {

std::vector<xsd::SchemaFile> files_of(const Value& option) {
  std::vector<xsd::SchemaFile> files;
  for (const std::string& path : option.keys())
    files.push_back({.path = path, .text = option.items()[files.size()].text()});
  return files;
}

xsd::SchemaSettings schema_settings(const Value& options) {
  return {.files = files_of(options["schemas"]), .main = options["mainSchema"].text(), .root = options["root"].text()};
}

}  // namespace rowtree
