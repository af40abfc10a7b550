// Three rounds, each for the columns that the last left over: a heading that spells one item only, a heading whose
// words fit one item clearly best, and a heading that names an attribute which the linked elements require.
#include "to_xml/mapped/suggest/auto_links.h"

#include <utility>

#include "to_xml/mapped/suggest/item_index.h"
#include "to_xml/mapped/suggest/word_search.h"

namespace rowtree::mapped {

std::vector<HeadingMatch> match_headings(xsd::SchemaSet& schemas, const xsd::Element& root, const Mapping& mapping,
                                         const LinkTree& links) {
  const auto fields = links.fields();
  const ItemIndex index(schemas, root);
  WordSearch search(index, root.name.local);
  std::vector<HeadingMatch> matches(fields.size());
  // For each path, 1 plus its column.
  constexpr std::uint32_t kGiven = UINT32_MAX;
  constexpr std::uint32_t kContested = UINT32_MAX - 1;
  NameMap owners;
  for (const Rule& rule : mapping.links) owners[std::string(rule.path)] = kGiven;

  for (int round = 0; round < 3; ++round) {
    NameMap claims;
    for (std::uint32_t column = 0; column < fields.size(); ++column) {
      auto& [sure, candidates] = matches[column];
      const bool has_use = links.uses_column(column) || fields[column].is_read_by_formula;
      if (!sure.empty() || links.links_column(column) || (round > 0 && has_use)) continue;
      if (round == 2) {
        sure = search.required_attributes(fields[column], owners);
      } else {
        ItemIndex::Matches found = round == 0 ? index.find(fields[column]) : search.find(fields[column]);
        if (!found.paths.empty()) candidates = std::move(found.paths);
        if (found.is_unique) sure = {candidates.front()};
      }
      for (const std::string& path : sure) {
        std::uint32_t& claim = claims[path];
        claim = claim == 0 && !owners.contains(path) ? column + 1 : kContested;
      }
    }
    for (std::uint32_t column = 0; column < fields.size(); ++column) {
      std::erase_if(matches[column].sure, [&](const std::string& path) {
        // An earlier round's link stands.
        return owners.try_emplace(path, claims[path]).first->second != column + 1;
      });
    }
  }
  return matches;
}

}  // namespace rowtree::mapped
