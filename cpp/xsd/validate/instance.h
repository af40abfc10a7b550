// What a document says of itself in the `xsi` namespace: `schemaLocation`, `type` and `nil`.
#pragma once

#include "xsd/validate/grammars.h"
#include "xsd/validate/open_document.h"

namespace rowtree::xsd {

/// At the root's tag: gives the document its grammar. The result has no rule if no schema allows that root.
ChildRule choose_root(OpenDocument& document, Grammars& grammars);
void refuse_root(OpenDocument& document, const Grammars& grammars);

/// The type of the element that has just been opened, which is also marked if it is nil. Null if it has no usable
/// type, which has been reported.
TypeRule* settle_type(OpenDocument& document, const ChildRule& child);

}  // namespace rowtree::xsd
