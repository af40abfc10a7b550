// `any` and `anyAttribute`, and how the attribute wildcards of groups and bases combine (Structures 3.10.6).
#pragma once

#include "xsd/load/document.h"
#include "xsd/load/store.h"
#include "xsd/model/model.h"

namespace rowtree::xsd {

const Wildcard* read_wildcard(const Node& node, Store& store);

/// Either may be null, and then the other is the result. It processes content as `first` does.
const Wildcard* intersect(const Wildcard* first, const Wildcard* second, Store& store);
const Wildcard* unite(const Wildcard* first, const Wildcard* second, Store& store);

}  // namespace rowtree::xsd
