#include "to_xml/mapped/compile/content_builder.h"

#include <algorithm>
#include <utility>

namespace rowtree::mapped {
namespace {

using Kind = xsd::Particle::Kind;

std::uint32_t saturated(std::uint64_t count) {
  return static_cast<std::uint32_t>(std::min<std::uint64_t>(count, xsd::kUnbounded));
}

Part part_for(const xsd::Particle& particle) {
  return {.min_occurs = particle.is_emptiable ? 0 : particle.min_occurs, .max_occurs = particle.max_occurs};
}

void add_to_run(Part& run, Element& element, std::uint32_t repeats) {
  element.max_occurs = saturated(std::uint64_t{run.max_occurs} * repeats);
  run.elements.push_back(&element);
  run.all_elements.push_back(&element);
}

bool is_mapped(const Part& part) { return std::ranges::any_of(part.all_elements, &Element::is_mapped); }

void mark_required(const Part& part) {
  if (part.min_occurs == 0) return;
  if (part.elements.size() == 1) part.elements.front()->is_required = true;
  if (part.branches.size() == 1) mark_required(part.branches.front());
}

void collect_mapped_steps(const std::vector<Element*>& elements, std::vector<const LinkStep*>& steps) {
  for (const Element* element : elements) {
    if (element->step == nullptr) {
      collect_mapped_steps(element->children, steps);
    } else if (element->is_mapped) {
      steps.push_back(element->step);
    }
  }
}

/// Whether `other` has a place for every element that is mapped in `branch`.
bool is_covered(const Part& branch, const Part& other) {
  std::vector<const LinkStep*> needed;
  std::vector<const LinkStep*> offered;
  collect_mapped_steps(branch.all_elements, needed);
  collect_mapped_steps(other.all_elements, offered);
  return std::ranges::all_of(needed,
                             [&](const LinkStep* step) { return std::ranges::find(offered, step) != offered.end(); });
}

void adopt_content(Element& element) {
  for (const Part& part : element.content) {
    mark_required(part);
    for (Element* child : part.all_elements) {
      child->parent = &element;
      element.children.push_back(child);
      element.is_mapped |= child->is_mapped;
    }
  }
}

class ContentBuilder {
 public:
  ContentBuilder(TreeBuilder& tree, LinkStep& step) : tree_(&tree), step_(&step), open_(&tree.problems.open) {}

  /// Each adds its parts to `parts`.
  void add_particle(const xsd::Particle& particle, std::vector<Part>& parts, bool is_branch);

 private:
  void add_sequence(const xsd::Particle& particle, std::vector<Part>& parts);
  void add_choice(const xsd::Particle& particle, std::span<const xsd::Particle* const> branches,
                  std::vector<Part>& parts);
  void add_run(const xsd::Particle& particle, std::vector<Part>& parts);
  void add_substitutes(const xsd::Particle& particle, std::vector<Part>& parts);
  void report_empty_choice(const xsd::Particle& particle);
  bool reaches(const xsd::Particle& particle);

  TreeBuilder* tree_;
  LinkStep* step_;
  std::vector<OpenItem>* open_;
  /// For each name among the steps, how many positions the particles so far stand for.
  NameMap taken_;
  /// How often the choices around the particle repeat it.
  std::uint32_t repeats_ = 1;
};

/// Whether a step that no earlier particle stands for names an element in `particle`.
bool ContentBuilder::reaches(const xsd::Particle& particle) {
  if (step_->children.empty()) return false;
  std::vector<std::string> names;
  tree_->add_element_names(particle, names);
  return std::ranges::any_of(names, [&](const std::string& name) {
    const auto steps = step_->named(name);
    const auto taken = taken_.find(name);
    return !steps.empty() && (taken == taken_.end() || steps.back()->position > taken->second);
  });
}

void ContentBuilder::add_particle(const xsd::Particle& particle, std::vector<Part>& parts, bool is_branch) {
  if (particle.is_emptiable && !reaches(particle)) return;
  tree_->descend(*step_);
  if (particle.kind == Kind::wildcard) {
    tree_->problems.add("XSD_UNSUPPORTED", step_->path,
                        {step_->label(), " must hold an element of a wildcard (xs:any), which cannot be linked"});
  } else if (particle.kind == Kind::element) {
    if (particle.element->is_abstract || !tree_->schemas.substitutes_of(*particle.element).empty()) {
      add_substitutes(particle, parts);
    } else {
      add_run(particle, parts);
    }
  } else if (particle.kind == Kind::choice || (particle.children.size() == 1 && tree_->links.has_schema())) {
    add_choice(particle, particle.children, parts);
  } else if (particle.min_occurs == 1 && particle.max_occurs == 1 && !is_branch) {
    for (const xsd::Particle* child : particle.children) add_particle(*child, parts, false);
  } else {
    add_sequence(particle, parts);
  }
  tree_->ascend();
}

void ContentBuilder::add_run(const xsd::Particle& particle, std::vector<Part>& parts) {
  const xsd::Element& declaration = *particle.element;
  const auto steps = step_->named(declaration.name.local);
  const std::uint32_t before = taken_[std::string(declaration.name.local)];
  const std::uint32_t after = saturated(before + std::uint64_t{particle.max_occurs} * repeats_);
  taken_[std::string(declaration.name.local)] = after;

  Part run = part_for(particle);
  for (LinkStep* step : steps) {
    if (step->position <= before || step->position > after) continue;
    Element& element = tree_->build_element(declaration, *step);
    element.is_mapped = true;
    add_to_run(run, element, repeats_);
  }
  if (run.elements.empty()) {
    for (std::uint32_t made = 1; made <= run.min_occurs; ++made) {
      LinkStep& step =
          tree_->links.implied_step(*step_, declaration.name.local, saturated(std::uint64_t{before} + made));
      step.is_pinned = true;
      add_to_run(run, tree_->build_element(declaration, step), repeats_);
    }
  }
  if (!run.elements.empty()) parts.push_back(std::move(run));
}

/// A substitution group is a choice among its members.
void ContentBuilder::add_substitutes(const xsd::Particle& particle, std::vector<Part>& parts) {
  std::vector<xsd::Particle> members;
  const auto add = [&](const xsd::Element* declaration) {
    members.push_back({.kind = Kind::element, .element = declaration, .is_emptiable = false});
  };
  if (!particle.element->is_abstract) add(particle.element);
  for (const xsd::Element* substitute : tree_->schemas.substitutes_of(*particle.element)) add(substitute);
  std::vector<const xsd::Particle*> branches;
  branches.reserve(members.size());
  for (const xsd::Particle& member : members) branches.push_back(&member);
  add_choice(particle, branches, parts);
}

/// A sequence that is optional, repeats or is a branch. `key[2]` and `value[2]` make a second round of it.
void ContentBuilder::add_sequence(const xsd::Particle& particle, std::vector<Part>& parts) {
  Part run = part_for(particle);
  const std::uint32_t repeats = std::exchange(repeats_, 1);
  const std::uint64_t most_rounds = std::uint64_t{particle.max_occurs} * repeats;
  bool is_mapped = false;
  do {
    const std::size_t open_before = open_->size();
    Element& round = tree_->new_element(nullptr);
    for (const xsd::Particle* child : particle.children) add_particle(*child, round.content, false);
    adopt_content(round);
    is_mapped = round.is_mapped;
    if (round.children.empty()) break;
    if (!is_mapped && run.elements.size() >= run.min_occurs) {
      open_->resize(open_before);
      break;
    }
    add_to_run(run, round, repeats);
  } while (run.elements.size() < most_rounds && (is_mapped ? reaches(particle) : run.elements.size() < run.min_occurs));
  repeats_ = repeats;
  if (!run.elements.empty()) parts.push_back(std::move(run));
}

void ContentBuilder::add_choice(const xsd::Particle& particle, std::span<const xsd::Particle* const> branches,
                                std::vector<Part>& parts) {
  const bool is_substitution = particle.kind == Kind::element;
  const bool is_forced = branches.size() == 1 && !particle.is_emptiable;
  std::vector<Part> built;
  std::vector<std::vector<OpenItem>> lacks;
  NameMap most_taken = taken_;
  for (const xsd::Particle* branch : branches) {
    if (!is_forced && !reaches(*branch)) continue;
    // Every branch starts from the same positions.
    ContentBuilder inner = *this;
    inner.repeats_ = saturated(std::uint64_t{repeats_} * particle.max_occurs);
    const std::size_t built_before = built.size();
    std::vector<OpenItem> lack;
    std::swap(*open_, lack);
    if (!is_substitution) {
      inner.add_particle(*branch, built, true);
    } else if (is_forced || !step_->named(branch->element->name.local).empty()) {
      inner.add_run(*branch, built);
    }
    std::swap(*open_, lack);
    for (const auto& [name, count] : inner.taken_) most_taken[name] = std::max(most_taken[name], count);
    if (built.size() > built_before && (is_forced || is_mapped(built.back()))) {
      lacks.push_back(std::move(lack));
    } else if (is_forced) {
      for (OpenItem& item : lack) open_->push_back(std::move(item));
    } else {
      built.resize(built_before);
    }
  }
  taken_ = std::move(most_taken);

  // In `(a, b) | b` a link to b alone means the second branch, and does not ask for a.
  std::vector<std::uint8_t> is_needless(built.size());
  for (std::size_t at = 0; at < built.size(); ++at) {
    for (std::size_t other = 0; other < built.size() && !lacks[at].empty(); ++other) {
      if (lacks[other].empty() && is_covered(built[at], built[other])) is_needless[at] = 1;
    }
  }
  Part choice = part_for(particle);
  choice.is_in_repeating_choice = repeats_ > 1;
  for (std::size_t at = 0; at < built.size(); ++at) {
    if (is_needless[at] != 0) continue;
    for (OpenItem& item : lacks[at]) open_->push_back(std::move(item));
    for (Element* element : built[at].all_elements) choice.all_elements.push_back(element);
    choice.branches.push_back(std::move(built[at]));
  }
  if (!choice.branches.empty()) {
    parts.push_back(std::move(choice));
  } else if (!particle.is_emptiable && !is_forced) {
    report_empty_choice(particle);
  }
}

void ContentBuilder::report_empty_choice(const xsd::Particle& particle) {
  std::vector<std::string> names;
  tree_->add_element_names(particle, names, true);
  // Branches may share names.
  NameMap listed;
  OpenItem paths;
  for (const std::string& name : names) {
    if (listed.try_emplace(name, 0).second) paths.push_back(join_path(step_->path, name));
  }
  if (paths.empty()) {
    tree_->problems.add("XSD_UNSUPPORTED", step_->path,
                        {step_->label(), " must hold a wildcard (xs:any) or an abstract element with no substitute"});
  } else {
    open_->push_back(std::move(paths));
  }
}

}  // namespace

void build_content(TreeBuilder& tree, const xsd::Particle& model, Element& element) {
  tree.descend(*element.step);
  ContentBuilder(tree, *element.step).add_particle(model, element.content, false);
  tree.ascend();
  adopt_content(element);
}

}  // namespace rowtree::mapped
