#include "table/names.h"

#include <utility>

#include "base/message.h"

namespace rowtree::table {

std::string name_by_position(std::size_t column) { return concat({"Field", column + 1}); }

void make_distinct(std::span<std::string> names, std::span<const std::string> written) {
  NameMap owners;
  for (std::size_t i = 0; i < names.size(); ++i) {
    if (names[i] == written[i] && owners[names[i]] == 0) owners[names[i]] = static_cast<std::uint32_t>(i + 1);
  }
  // Going on from a name's last suffix keeps this linear when every name is the same.
  NameMap repeats;
  for (std::size_t i = 0; i < names.size(); ++i) {
    std::string name = names[i];
    while (owners[name] != 0 && owners[name] != i + 1) name = concat({names[i], "_", ++repeats[names[i]] + 1});
    owners[name] = static_cast<std::uint32_t>(i + 1);
    names[i] = std::move(name);
  }
}

}  // namespace rowtree::table
