// The mapping with which a document is generated again from its related tables.
#pragma once

#include <vector>

#include "from_xml/related/plan.h"

namespace rowtree::related {

struct RoundTrip {
  /// Says what is lost, as a stop if the mapping was asked for. A mapping that loses anything is otherwise withheld.
  void publish(Diagnostics diagnostics, bool is_wanted) const;

  Value mapping;
  /// What the mapping cannot give back.
  std::vector<Error> losses;
};

/// The plan `is_reversible`, and the outline's reader is at the end of the document.
RoundTrip plan_round_trip(const Outline& outline, const Survey& survey, const Plan& plan);

}  // namespace rowtree::related
