// Speed: warm
#include "select/matcher.h"

#include <utility>

#include "base/message.h"
#include "xml/names.h"

namespace rowtree::path {

Matcher::Matcher(const Value& options, const char* option)
    : Matcher(parse_element_paths(options, option), options["namespaces"], option) {}

Matcher::Matcher(std::vector<ElementPath> paths, const Value& prefixes, const char* option)
    : option_(option), paths_(std::move(paths)), unmatched_count_(paths_.size()) {
  for (std::uint32_t path = 0; path < paths_.size(); ++path) {
    states_.push_back(static_cast<std::uint32_t>(tests_.size()));
    for (const Step& step : paths_[path].steps) {
      Test& test = tests_.emplace_back();
      if (!step.is_wildcard()) test.local.append(step.local);
      test.prefix = step.prefix;
      if (!step.prefix.empty() && prefixes.has(step.prefix)) test.uri = prefixes[step.prefix].text();
      test.path = path;
      test.at_any_depth = step.at_any_depth;
    }
    tests_.back().is_last = true;
  }
}

bool Matcher::Test::accepts(const xml::Name& name, const xml::Namespaces& namespaces) const {
  if (!local.empty() && !xml::same_name(local.view(), name.local())) return false;
  if (prefix.empty()) return true;
  return uri ? *uri == namespaces.uri(name.namespace_id) : prefix == name.prefix();
}

bool Matcher::advance(const xml::Name& name, const xml::Namespaces& namespaces) {
  const auto level_start = static_cast<std::uint32_t>(states_.size());
  const auto pass_on = [&](std::uint32_t state) {
    if (states_.size() == level_start || states_.back() != state) states_.push_back(state);
  };
  bool is_match = false;
  for (std::uint32_t at = level_starts_.back(); at < level_start; ++at) {
    const std::uint32_t state = states_[at];
    Test& test = tests_[state];
    if (test.at_any_depth) pass_on(state);
    if (!test.accepts(name, namespaces)) continue;
    if (test.is_last) {
      is_match = true;
      if (!std::exchange(test.has_matched, true)) --unmatched_count_;
    } else {
      pass_on(state + 1);
    }
  }
  if (is_match || states_.size() == level_start) {
    states_.resize(level_start);
    idle_depth_ = 1;
  } else {
    level_starts_.push_back(level_start);
  }
  return is_match;
}

void Matcher::warn_unmatched(Report& report, const SeenPaths& seen) const {
  for (const Test& test : tests_) {
    if (!test.is_last || test.has_matched) continue;
    report.warn("XML_PATH_UNMATCHED", 0,
                {"the path ", excerpt(paths_[test.path].text), " in `", option_,
                 "` matched nothing; paths seen: ", seen.list()});
  }
}

}  // namespace rowtree::path
