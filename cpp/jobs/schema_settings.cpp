#include "jobs/schema_settings.h"

#include "base/context.h"

namespace rowtree {

xsd::SchemaSettings schema_settings(const Value& options) {
  xsd::SchemaSettings settings{.main = options["mainSchema"].text(), .root = options["root"].text()};
  const Value& schemas = options["schemas"];
  for (const std::string& path : schemas.keys()) {
    settings.files.push_back({.path = path, .text = schemas.items()[settings.files.size()].text()});
  }
  return settings;
}

xsd::SchemaSet::SchemaSet(Context& context)
    : SchemaSet(schema_settings(context.options), context.host, context.budget, context.diagnostics()) {}

}  // namespace rowtree
