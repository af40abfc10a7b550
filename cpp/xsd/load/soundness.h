// Before a document is judged by a schema, the schema itself is looked over: a misspelled `minOccur` would otherwise be
// ignored, and give wrong verdicts.
#pragma once

#include "xsd/load/resolver.h"

namespace rowtree::xsd {

/// Throws at the first unknown tag or attribute, undefined name or faulty definition in the main schema and all that it
/// brings in. What is missing or unsupported is left to fail when a document needs it.
void check_soundness(Resolver& resolver);

}  // namespace rowtree::xsd
