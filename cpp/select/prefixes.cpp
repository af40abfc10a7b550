#include "select/prefixes.h"

#include "base/message.h"

namespace rowtree::select {

void Prefixes::bind(std::string_view prefix, std::string_view uri) {
  const auto index = static_cast<std::uint32_t>(bindings_.keys().size());
  bindings_.add(prefix, uri);
  by_prefix_.emplace(std::string(prefix), index);
  by_uri_.emplace(std::string(uri), index);
}

std::optional<std::string_view> Prefixes::uri_of(std::string_view prefix) const {
  const auto found = by_prefix_.find(prefix);
  if (found == by_prefix_.end()) return std::nullopt;
  return bindings_.items()[found->second].text();
}

std::string Prefixes::prefix_for(std::string_view uri, std::string_view wanted) {
  if (wanted == "xml") return "xml";
  if (const auto found = by_uri_.find(uri); found != by_uri_.end()) return bindings_.keys()[found->second];
  std::string prefix(wanted);
  while (prefix.empty() || uri_of(prefix)) prefix = concat({"ns", ++invented_count_});
  bind(prefix, uri);
  return prefix;
}

}  // namespace rowtree::select
