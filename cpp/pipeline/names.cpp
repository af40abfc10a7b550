#include "pipeline/names.h"

#include <utility>

#include "base/message.h"
#include "base/text.h"
#include "pipeline/field.h"

namespace rowtree::table {

std::string name_by_position(std::size_t column) { return concat({"Field", column + 1}); }

void make_distinct(std::span<std::string> names, std::span<const std::string> written, std::size_t reserved) {
  NameMap owners;
  for (std::size_t i = 0; i < names.size(); ++i) {
    if (names[i] == written[i] && owners[names[i]] == 0) owners[names[i]] = static_cast<std::uint32_t>(i + 1);
  }
  // Going on from a name's last suffix keeps this linear when every name is the same.
  NameMap repeats;
  for (std::size_t i = reserved; i < names.size(); ++i) {
    std::string name = names[i];
    while (owners[name] != 0 && owners[name] != i + 1) name = concat({names[i], "_", ++repeats[names[i]] + 1});
    owners[name] = static_cast<std::uint32_t>(i + 1);
    names[i] = std::move(name);
  }
}

NameIndex::NameIndex(std::span<const std::string> names) {
  for (std::size_t i = names.size(); i-- > 0;) places_[folded(names[i])] = static_cast<std::uint32_t>(i);
  for (std::size_t i = names.size(); i-- > 0;) places_[names[i]] = static_cast<std::uint32_t>(i);
}

std::size_t NameIndex::find(std::string_view name) const {
  auto found = places_.find(name);
  if (found == places_.end()) found = places_.find(trimmed(name));
  if (found == places_.end()) found = places_.find(std::string_view(folded(name)));
  return found == places_.end() ? kNone : found->second;
}

}  // namespace rowtree::table
