#pragma once

#include "base/value.h"
#include "to_xml/mapped/plan.h"
#include "xml/formatting.h"

namespace rowtree::generate {

/// Chooses namespace prefixes, which the root declares, and spells every node's tags and every attribute's name.
void spell_tags(Plan& plan, const xsd::SchemaSet& schemas, const xml::Formatting& formatting, const Value& namespaces);

}  // namespace rowtree::generate
