// One order for the children of each path that every element agrees with, and the children that have no such place.
#pragma once

#include <vector>

#include "from_xml/related/survey.h"

namespace rowtree::related {

struct SiblingOrder {
  /// By path: its attributes, and then its elements and its text.
  std::vector<std::vector<Node>> children;
  /// By node: it comes before some sibling here and after it there. Those that do so to each other lie side by side.
  std::vector<std::uint8_t> varies;
};

SiblingOrder order_siblings(const Outline& outline, const Survey& survey);

}  // namespace rowtree::related
