#include "to_xml/mapped/run/occurrences.h"

#include <algorithm>

namespace rowtree::mapped {
namespace {

/// Beyond any count, yet safe to add up.
constexpr std::uint64_t kAny = std::uint64_t{1} << 44;

/// How many times in a row a part can have occurred to give its elements' counts. None at all if `least > most`.
struct Rounds {
  std::uint64_t least = 0;
  std::uint64_t most = 0;
};

Rounds rounds_of(const Part& part, std::span<const std::uint64_t> counts) {
  Rounds inner;
  for (const Element* element : part.elements) inner.least = inner.most += counts[element->id];
  for (const Part& branch : part.branches) {
    const Rounds rounds = rounds_of(branch, counts);
    if (rounds.least > rounds.most) return rounds;
    inner.least += rounds.least;
    inner.most += rounds.most;
  }
  const std::uint64_t max_occurs = part.max_occurs == xsd::kUnbounded ? kAny : part.max_occurs;
  return {.least = (inner.least + max_occurs - 1) / max_occurs,
          .most = part.min_occurs == 0 ? kAny : std::min(inner.most / part.min_occurs, kAny)};
}

}  // namespace

std::string list_elements(const Part& part) {
  std::vector<std::string> paths;
  paths.reserve(part.all_elements.size());
  for (const Element* element : part.all_elements) paths.push_back(element->first_step().path);
  return list_choices(paths);
}

std::string check_occurrences(const Part& part, std::span<const std::uint64_t> counts) {
  const Rounds rounds = rounds_of(part, counts);
  if (rounds.least <= 1 && rounds.most >= 1) return {};
  std::string found;
  for (const Element* element : part.all_elements) {
    if (counts[element->id] > 0)
      found += concat({found.empty() ? "" : " and ", counts[element->id], " of ", element->first_step().path});
  }
  if (found.empty()) return concat({"the schema requires ", list_elements(part), ", and there is none"});
  // The bounds that users can look up are those of the innermost part that holds them all.
  const Part* bounds = &part;
  while (bounds->branches.size() == 1 && bounds->max_occurs == 1) bounds = &bounds->branches.front();
  const std::string most = bounds->max_occurs == xsd::kUnbounded ? "unbounded" : concat({bounds->max_occurs});
  return concat({"there would be ", found, ", which the schema does not allow (",
                 bounds->branches.size() > 1 ? "a choice with " : "", "minOccurs ", bounds->min_occurs, ", maxOccurs ",
                 most, ")"});
}

}  // namespace rowtree::mapped
