// The options that every job shares that reads or writes XML, as settings.
#pragma once

#include <vector>

#include "base/ports.h"
#include "base/value.h"
#include "formats/xml/reader_options.h"
#include "formats/xml/writer.h"

namespace rowtree {

/// It views `options`.
xml::ReaderOptions xml_reader_options(const Value& options, Ports& ports);

xml::Formatting xml_formatting(const Value& options);

/// The option `namespaces`. Fails unless a root element can declare each prefix.
std::vector<xml::Declaration> root_namespaces(const Value& options);

}  // namespace rowtree
