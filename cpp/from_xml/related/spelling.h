// The names and namespace declarations with which a mapping writes a document's paths. Prefixes stay as they were
// written, and mean what they meant, since values and inner XML may use them.
#pragma once

#include <string>
#include <vector>

#include "formats/xml/writer.h"
#include "from_xml/related/plan.h"

namespace rowtree::related {

struct Spelling {
  /// By path.
  std::vector<std::string> names;
  std::vector<std::vector<xml::Declaration>> declarations;
  /// A path at which a prefix that something may rely on has no one meaning, or `kNone`.
  Id unsure = kNone;
};

Spelling spell_paths(const Outline& outline, const Survey& survey, const Plan& plan);

}  // namespace rowtree::related
