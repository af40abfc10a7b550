// Speed: warm
#include "select/matcher.h"

#include <algorithm>
#include <utility>

#include "base/hints.h"

namespace rowtree::select {

Matcher::Matcher(const Prefixes& prefixes, xml::Namespaces& namespaces)
    : steps_(prefixes, namespaces), branches_(1), reached_{{.step = steps_.add_root()}} {}

Matcher::Matcher(const Prefixes& prefixes, xml::Namespaces& namespaces, std::span<const ElementPath> paths)
    : Matcher(prefixes, namespaces) {
  picks_nested_ = false;
  for (const ElementPath& path : paths) add(path.steps);
}

ROWTREE_COLD Id Matcher::add(std::span<const Step> steps, Text text) {
  const Id root = reached_.front().step;
  const auto branch = [this](Id step) -> Branch& {
    branches_.resize(steps_.size());
    return branches_[step];
  };
  std::vector<Id> ids;
  Id id = root;
  for (const Step& step : steps) {
    if (step.at_any_depth) {
      if (branch(id).any_depth == kNone) {
        const Id any_depth = steps_.add_root();
        branch(id).any_depth = any_depth;
        if (id == root) at_any_depth_.push_back({.step = any_depth});
      }
      id = branch(id).any_depth;
    }
    id = steps_.add_step(id, step);
    for (const Condition& condition : step.conditions) id = add_narrowing(id, condition);
    if (step.index > 0) {
      has_positions_ = branch(id).has_positions = true;
      id = steps_.add_narrowed(id, step.index);
    }
    ids.push_back(id);
  }
  steps_.want_text(root, ids, text);
  has_one_depth_ &= std::ranges::none_of(steps, &Step::at_any_depth) && (empty() || step_count_ == steps.size());
  step_count_ = steps.size();
  branch(id).ends_in_bare_name = !steps.empty() && steps.back().prefix.empty() && !steps.back().is_wildcard();
  branch(id).paths.push_back(static_cast<Id>(last_steps_.size()));
  last_steps_.push_back(id);
  return branch(id).paths.back();
}

ROWTREE_COLD Id Matcher::add_narrowing(Id step, const Condition& condition) {
  branches_.resize(steps_.size());
  has_conditions_ = true;
  const Id attribute_root = steps_.add_root();
  steps_.add_step(attribute_root, condition.steps.front());
  const Id narrowed = steps_.add_root();
  branches_[step].narrowings.push_back({.condition = condition, .attribute_root = attribute_root, .step = narrowed});
  return narrowed;
}

std::span<const Matcher::Pick> Matcher::enter(const xml::Name& name, std::span<const xml::Attribute> attributes) {
  attributes_ = attributes;
  conditions_met_ = 0;
  picks_.clear();
  const std::uint32_t parent_depth = depth_++;
  if (has_positions_) {
    while (starts_.size() < depth_) starts_.push_back(++start_count_);
    starts_.resize(depth_);
    starts_.push_back(++start_count_);
  }
  const std::size_t any_depth_count = at_any_depth_.size();
  for (std::size_t at = reached_.size(); at > 0 && reached_[at - 1].depth == parent_depth; --at) {
    follow(reached_[at - 1], name, false);
  }
  for (std::size_t at = 0; at < any_depth_count; ++at) follow(at_any_depth_[at], name, false);
  return picks_;
}

std::span<const Matcher::Pick> Matcher::enter_sparing_guests(const xml::Reader& reader) {
  const xml::Name& name = reader.name();
  is_guest_ = name.local_start != 0 && reader.depth() > 1 &&
              !reader.open_name(reader.depth() - 2).starts_with(name.qualified.substr(0, name.local_start));
  return enter(reader);
}

std::span<const Matcher::Pick> Matcher::attribute(const xml::Name& name) {
  picks_.clear();
  for (std::size_t at = reached_.size(); reached_[at - 1].depth == depth_; --at) follow(reached_[at - 1], name, true);
  return picks_;
}

ROWTREE_APART void Matcher::take_steps(Reached from, const xml::Name& name, bool is_attribute) {
  for (const Id step : steps_.matches(from.step, name, is_attribute, kAnyNamespace)) {
    const xml::NamespaceId own = steps_[step].is_bare ? name.namespace_id : xml::kNoNamespace;
    Reached reached{.step = step, .depth = depth_, .bare_namespace = from.bare_namespace};
    if (!is_own(own, from.bare_namespace)) {
      reached.bare_namespace = from.bare_namespace == xml::kNoNamespace ? own : kAnyNamespace;
    }
    reach(reached, is_attribute);
    if (branches_[step].has_positions || !branches_[step].narrowings.empty()) narrow(reached_.size() - 1, own);
  }
}

/// Goes on from the steps reached, from `first` on, to those with conditions and positions.
ROWTREE_APART void Matcher::narrow(std::size_t first, xml::NamespaceId own) {
  for (std::size_t at = first; at < reached_.size(); ++at) {
    Reached reached = reached_[at];
    const Id step = reached.step;
    for (const Narrowing& narrowing : branches_[step].narrowings) {
      if (!meets(narrowing, own)) continue;
      constexpr std::uint32_t kHashPrime = 16'777'619;
      conditions_met_ = (conditions_met_ ^ narrowing.step) * kHashPrime;
      reached.step = narrowing.step;
      reach(reached, false);
    }
    reached.step = branches_[step].has_positions ? steps_.narrowed(step, count_sibling(step, own)) : kNone;
    if (reached.step != kNone) reach(reached, false);
  }
}

bool Matcher::meets(const Narrowing& narrowing, xml::NamespaceId own) {
  return std::ranges::any_of(attributes_, [&](const xml::Attribute& attribute) {
    return narrowing.condition.accepts(attribute.value) &&
           steps_.matches(narrowing.attribute_root, attribute.name, true, own).count > 0;
  });
}

void Matcher::reach(Reached reached, bool is_attribute) {
  Branch& branch = branches_[reached.step];
  const bool is_spared = is_guest_ && branch.ends_in_bare_name;
  if (!is_spared && !std::exchange(branch.has_matched, true)) matched_count_ += branch.paths.size();
  if (!is_spared && branch.open_depth == 0) {
    for (const Id path : branch.paths) picks_.push_back({.path = path, .bare_namespace = reached.bare_namespace});
    if (!picks_nested_) branch.open_depth = depth_;
  }
  if (!is_attribute) reached_.push_back(reached);
  if (branch.any_depth == kNone || std::exchange(branches_[branch.any_depth].is_in_force, true)) return;
  reached.step = branch.any_depth;
  at_any_depth_.push_back(reached);
}

std::uint32_t Matcher::count_sibling(Id step, xml::NamespaceId namespace_id) {
  const Id id = sibling_keys_.intern({step, std::uint64_t{depth_} << 32 | namespace_id, {}});
  if (id == siblings_.size()) siblings_.emplace_back();
  Siblings& siblings = siblings_[id];
  if (std::exchange(siblings.parent_start, starts_[depth_ - 1]) != starts_[depth_ - 1]) siblings.count = 0;
  return ++siblings.count;
}

}  // namespace rowtree::select
