#include "to_xml/mapped/compile/problems.h"

#include <algorithm>

namespace rowtree::mapped {
namespace {

constexpr std::size_t kMostListed = 20;
constexpr std::size_t kMostFaults = 100;

}  // namespace

std::string list_choices(std::span<const std::string> choices) {
  std::string list;
  for (std::size_t at = 0; at < choices.size(); ++at) {
    if (at > 0) list += at + 1 == choices.size() || at == kMostListed ? " or " : ", ";
    if (at == kMostListed) return concat({list, choices.size() - at, " more"});
    list += choices[at];
  }
  return list;
}

std::string advise(std::span<const table::Field> fields) {
  std::vector<std::string> names;
  for (const table::Field& field : fields) names.push_back(excerpt(field.name));
  return names.empty() ? "" : concat({"; use ", list_choices(names)});
}

void Problems::add(const char* code, std::string_view path, Pieces cause, Remedies remedies) {
  Fault fault{.error = make_error(code, {}, cause, remedies), .path = std::string(path)};
  // One step is built once for each type or branch that has it.
  const auto is_same = [&](const Fault& other) { return other.error.cause == fault.error.cause; };
  if (faults.size() < kMostFaults && std::ranges::none_of(faults, is_same)) faults.push_back(std::move(fault));
}

void Problems::fail_if_any() const {
  if (!faults.empty()) throw Error(faults.front().error);
  if (open.empty()) return;
  std::string list;
  for (std::size_t at = 0; at < std::min(open.size(), kMostListed); ++at) {
    list += concat({at > 0 ? "; " : "", list_choices(open[at])});
  }
  fail("GENERATE_UNLINKED_ITEM", {},
       {"nothing fills ", counted(open.size(), "required item"), ": ", list, open.size() > kMostListed ? "; …" : ""},
       {Remedy("links", "gives an item a column or a value")});
}

}  // namespace rowtree::mapped
