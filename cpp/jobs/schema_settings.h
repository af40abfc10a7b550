// The options that every job shares that reads an XSD schema, as settings.
#pragma once

#include "base/ports.h"
#include "base/value.h"
#include "xsd/model/schema_set.h"

namespace rowtree {

/// Views of an option that has texts by their paths.
std::vector<xsd::SchemaFile> files_of(const Value& option);
/// It views `options`, and has no files if they have no `schemas`.
xsd::SchemaSettings schema_settings(const Value& options);

inline xsd::SchemaSet open_schemas(const Value& options, Ports& ports) {
  return {schema_settings(options), ports.host, ports.budget, ports.diagnostics()};
}

}  // namespace rowtree
