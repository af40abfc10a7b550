// Whether each derived type keeps to its base (Structures 3.4.6 and 3.14.6).
#pragma once

#include "xsd/validate/grammar.h"

namespace rowtree::xsd {

/// Fails at the first type that is derived from a final one, or that restricts its base and allows what that does not.
/// Content is compared as XSD 1.1 does, by the children that it allows, so that a restriction which is truly narrower
/// is never refused for its form. It looks at the types that are resolved.
void check_restrictions(Grammar& grammar);

}  // namespace rowtree::xsd
