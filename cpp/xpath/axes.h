// Walks the axes of a tree.
#pragma once

#include <cstddef>
#include <vector>

#include "xpath/expression.h"

namespace rowtree::xpath {

bool passes_test(const Tree& tree, NodeId node, const NodeTest& test);

/// Appends at most `most` nodes that pass the test, nearest first. Returns how many nodes it looked at.
std::size_t walk_axis(const Item& origin, Axis axis, const NodeTest& test, std::size_t most, std::vector<Item>& found);

}  // namespace rowtree::xpath
