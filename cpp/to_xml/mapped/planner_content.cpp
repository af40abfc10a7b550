// Content models. A particle is planned if a step reaches it or the schema requires it.
#include <algorithm>
#include <utility>

#include "to_xml/mapped/planner.h"

namespace rowtree::generate {
namespace {

using Kind = xsd::Particle::Kind;

std::uint32_t saturated(std::uint64_t count) {
  return static_cast<std::uint32_t>(std::min<std::uint64_t>(count, xsd::kUnbounded));
}

Part part_for(const xsd::Particle& particle) {
  return {.min_occurs = particle.is_emptiable ? 0 : particle.min_occurs, .max_occurs = particle.max_occurs};
}

void add_to_run(Part& run, Node& node, std::uint32_t repeats) {
  node.max_occurs = saturated(std::uint64_t{run.max_occurs} * repeats);
  run.nodes.push_back(&node);
  run.all_nodes.push_back(&node);
}

bool is_mapped(const Part& part) { return std::ranges::any_of(part.all_nodes, &Node::is_mapped); }

void mark_required(const Part& part) {
  if (part.min_occurs == 0) return;
  if (part.nodes.size() == 1) part.nodes.front()->is_required = true;
  if (part.branches.size() == 1) mark_required(part.branches.front());
}

void collect_mapped_steps(const std::vector<Node*>& nodes, std::vector<const Step*>& steps) {
  for (const Node* node : nodes) {
    if (node->step == nullptr) {
      collect_mapped_steps(node->children, steps);
    } else if (node->is_mapped) {
      steps.push_back(node->step);
    }
  }
}

/// Whether `other` has a place for every element that is mapped in `branch`.
bool is_covered(const Part& branch, const Part& other) {
  std::vector<const Step*> needed;
  std::vector<const Step*> offered;
  collect_mapped_steps(branch.all_nodes, needed);
  collect_mapped_steps(other.all_nodes, offered);
  return std::ranges::all_of(needed,
                             [&](const Step* step) { return std::ranges::find(offered, step) != offered.end(); });
}

}  // namespace

void Planner::adopt_content(Node& node) {
  for (const Part& part : node.content) {
    mark_required(part);
    for (Node* child : part.all_nodes) {
      child->parent = &node;
      node.children.push_back(child);
      node.is_mapped |= child->is_mapped;
    }
  }
}

/// Whether a step that no earlier particle stands for names an element in `particle`.
bool Planner::reaches(const xsd::Particle& particle, const Content& content) {
  if (content.step->children.empty()) return false;
  std::vector<std::string> names;
  add_element_names(particle, names);
  return std::ranges::any_of(names, [&](const std::string& name) {
    const auto steps = content.step->named(name);
    const auto taken = content.taken.find(name);
    return !steps.empty() && (taken == content.taken.end() || steps.back()->position > taken->second);
  });
}

void Planner::plan_particle(const xsd::Particle& particle, Content& content, std::vector<Part>& parts, bool is_branch) {
  const Nesting nesting(*this, *content.step);
  if (particle.is_emptiable && !reaches(particle, content)) return;
  if (particle.kind == Kind::wildcard) {
    findings_->add_problem(
        "XSD_UNSUPPORTED", content.step->path,
        {content.step->label(), " must hold an element of a wildcard (xs:any), which cannot be linked"});
  } else if (particle.kind == Kind::element) {
    if (particle.element->is_abstract || !schemas_->substitutes_of(*particle.element).empty()) {
      plan_substitutes(particle, content, parts);
    } else {
      plan_run(particle, content, parts);
    }
  } else if (particle.kind == Kind::choice || particle.children.size() == 1) {
    plan_choice(particle, particle.children, content, parts);
  } else if (particle.min_occurs == 1 && particle.max_occurs == 1 && !is_branch) {
    for (const xsd::Particle* child : particle.children) plan_particle(*child, content, parts, false);
  } else {
    plan_sequence(particle, content, parts);
  }
}

void Planner::plan_run(const xsd::Particle& particle, Content& content, std::vector<Part>& parts) {
  const xsd::Element& element = *particle.element;
  const auto steps = content.step->named(element.name.local);
  const std::uint32_t before = content.taken[std::string(element.name.local)];
  const std::uint32_t after = saturated(before + std::uint64_t{particle.max_occurs} * content.repeats);
  content.taken[std::string(element.name.local)] = after;

  Part run = part_for(particle);
  for (Step* step : steps) {
    if (step->position <= before || step->position > after) continue;
    Node& node = plan_element(element, *step);
    node.is_mapped = true;
    add_to_run(run, node, content.repeats);
  }
  if (run.nodes.empty()) {
    for (std::uint32_t made = 1; made <= run.min_occurs; ++made) {
      Step& step = mapping_->implied_step(*content.step, element.name.local, saturated(std::uint64_t{before} + made));
      step.is_pinned = true;
      add_to_run(run, plan_element(element, step), content.repeats);
    }
  }
  if (!run.nodes.empty()) parts.push_back(std::move(run));
}

/// A substitution group is a choice among its members.
void Planner::plan_substitutes(const xsd::Particle& particle, Content& content, std::vector<Part>& parts) {
  std::vector<xsd::Particle> members;
  const auto add = [&](const xsd::Element* element) {
    members.push_back({.kind = Kind::element, .element = element, .is_emptiable = false});
  };
  if (!particle.element->is_abstract) add(particle.element);
  for (const xsd::Element* substitute : schemas_->substitutes_of(*particle.element)) add(substitute);
  std::vector<const xsd::Particle*> branches;
  branches.reserve(members.size());
  for (const xsd::Particle& member : members) branches.push_back(&member);
  plan_choice(particle, branches, content, parts);
}

/// A sequence that is optional, repeats or is a branch. `key[2]` and `value[2]` make a second round of it.
void Planner::plan_sequence(const xsd::Particle& particle, Content& content, std::vector<Part>& parts) {
  Part run = part_for(particle);
  const std::uint32_t repeats = std::exchange(content.repeats, 1);
  const std::uint64_t most_rounds = std::uint64_t{particle.max_occurs} * repeats;
  bool is_mapped = false;
  do {
    const std::size_t open_before = findings_->open.size();
    Node& round = new_node(nullptr);
    for (const xsd::Particle* child : particle.children) plan_particle(*child, content, round.content, false);
    adopt_content(round);
    is_mapped = round.is_mapped;
    if (round.children.empty()) break;
    if (!is_mapped && run.nodes.size() >= run.min_occurs) {
      findings_->open.resize(open_before);
      break;
    }
    add_to_run(run, round, repeats);
  } while (run.nodes.size() < most_rounds &&
           (is_mapped ? reaches(particle, content) : run.nodes.size() < run.min_occurs));
  content.repeats = repeats;
  if (!run.nodes.empty()) parts.push_back(std::move(run));
}

void Planner::plan_choice(const xsd::Particle& particle, std::span<const xsd::Particle* const> branches,
                          Content& content, std::vector<Part>& parts) {
  const bool is_substitution = particle.kind == Kind::element;
  const bool is_forced = branches.size() == 1 && !particle.is_emptiable;
  auto& open = findings_->open;
  std::vector<Part> planned;
  std::vector<Findings> lacks;
  // Every branch starts from the same positions.
  Content inner{.step = content.step, .repeats = saturated(std::uint64_t{content.repeats} * particle.max_occurs)};
  const xml::NameMap taken_before = content.taken;
  for (const xsd::Particle* branch : branches) {
    inner.taken = taken_before;
    if (!is_forced && !reaches(*branch, inner)) continue;
    const std::size_t planned_before = planned.size();
    Findings lack;
    std::swap(open, lack.open);
    if (!is_substitution) {
      plan_particle(*branch, inner, planned, true);
    } else if (is_forced || !content.step->named(branch->element->name.local).empty()) {
      plan_run(*branch, inner, planned);
    }
    std::swap(open, lack.open);
    for (const auto& [name, count] : inner.taken) content.taken[name] = std::max(content.taken[name], count);
    if (planned.size() > planned_before && (is_forced || is_mapped(planned.back()))) {
      lacks.push_back(std::move(lack));
    } else if (is_forced) {
      for (auto& item : lack.open) open.push_back(std::move(item));
    } else {
      planned.resize(planned_before);
    }
  }

  // In `(a, b) | b` a link to b alone means the second branch, and does not ask for a.
  std::vector<std::uint8_t> is_needless(planned.size());
  for (std::size_t at = 0; at < planned.size(); ++at) {
    for (std::size_t other = 0; other < planned.size() && !lacks[at].open.empty(); ++other) {
      if (lacks[other].open.empty() && is_covered(planned[at], planned[other])) is_needless[at] = 1;
    }
  }
  Part choice = part_for(particle);
  choice.is_in_repeating_choice = content.repeats > 1;
  for (std::size_t at = 0; at < planned.size(); ++at) {
    if (is_needless[at] != 0) continue;
    for (auto& item : lacks[at].open) open.push_back(std::move(item));
    for (Node* node : planned[at].all_nodes) choice.all_nodes.push_back(node);
    choice.branches.push_back(std::move(planned[at]));
  }
  if (!choice.branches.empty()) {
    choice.needs_count = !choice.is_in_repeating_choice && choice.max_occurs > 1;
    parts.push_back(std::move(choice));
  } else if (!particle.is_emptiable && !is_forced) {
    std::vector<std::string> names;
    add_element_names(particle, names, true);
    // Branches may share names.
    xml::NameMap listed;
    std::vector<std::string> paths;
    for (const std::string& name : names) {
      if (listed.try_emplace(name, 0).second) paths.push_back(join_path(content.step->path, name));
    }
    if (paths.empty()) {
      findings_->add_problem(
          "XSD_UNSUPPORTED", content.step->path,
          {content.step->label(), " must hold a wildcard (xs:any) or an abstract element with no substitute"});
    } else {
      open.push_back(std::move(paths));
    }
  }
}

}  // namespace rowtree::generate
