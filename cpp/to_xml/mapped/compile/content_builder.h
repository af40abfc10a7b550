#pragma once

#include "to_xml/mapped/compile/tree_builder.h"

namespace rowtree::mapped {

/// Gives `element` the parts of its content model that a step reaches or the schema requires.
void build_content(TreeBuilder& tree, const xsd::Particle& model, Element& element);

}  // namespace rowtree::mapped
