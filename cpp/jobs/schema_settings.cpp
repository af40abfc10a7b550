#include "jobs/schema_settings.h"

namespace rowtree {

xsd::SchemaSettings schema_settings(const Value& options) {
  xsd::SchemaSettings settings{.main = options["mainSchema"].text(), .root = options["root"].text()};
  const Value& schemas = options["schemas"];
  for (const std::string& path : schemas.keys()) {
    settings.files.push_back({.path = path, .text = schemas.items()[settings.files.size()].text()});
  }
  return settings;
}

}  // namespace rowtree
