#pragma once

#include "base/value.h"

namespace rowtree::xml {

/// Fails unless a root element can declare each prefix of the option `namespaces`.
void check_root_namespaces(const Value& namespaces);

}  // namespace rowtree::xml
