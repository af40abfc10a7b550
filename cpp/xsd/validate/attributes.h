// The attributes of the start tag at which a document stands.
#pragma once

#include "xsd/validate/grammar.h"
#include "xsd/validate/open_document.h"

namespace rowtree::xsd {

void check_attributes(OpenDocument& document, const TypeRule& rule);

}  // namespace rowtree::xsd
