// Walks the schema along the mapping's steps. Elements and their slots are in planner.cpp, content models in
// planner_content.cpp.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "to_xml/mapped/plan.h"

namespace rowtree::generate {

class Planner {
 public:
  Planner(Plan& plan, xsd::SchemaSet& schemas, Mapping& mapping, Findings& findings)
      : plan_(&plan), schemas_(&schemas), mapping_(&mapping), findings_(&findings) {}

  void plan_document(const xsd::Element& root);

 private:
  /// One element's content while it is planned.
  struct Content {
    Step* step = nullptr;
    /// For each name among the steps, how many positions the particles so far stand for.
    xml::NameMap taken;
    /// How often the choices around the particle repeat it.
    std::uint32_t repeats = 1;
  };

  /// Counts a level of recursion while it lives.
  class Nesting {
   public:
    Nesting(Planner& planner, const Step& step);
    Nesting(const Nesting&) = delete;
    Nesting& operator=(const Nesting&) = delete;
    ~Nesting() { --*depth_; }

   private:
    std::size_t* depth_;
  };

  Node& new_node(Step* step);
  Slot& new_slot(Node& node, Slot::Role role, Step& step);
  void add_open(std::string_view path) { findings_->open.push_back({std::string(path)}); }

  Node& plan_element(const xsd::Element& element, Step& step);
  Node& plan_as_type(const xsd::Element& element, const xsd::Type& type, Step& step);
  Node& plan_variants(const xsd::Element& element, Step& step, Step& type_step);
  const xsd::Type& infer_type(const xsd::Element& element, const Step& step);
  void plan_attributes(Node& node, const xsd::Type& type);
  void plan_text(Node& node, const xsd::Type& type);
  void report_unplaced(const Step& step, std::span<const xsd::Type* const> types);
  void add_item_names(const xsd::Type& type, std::vector<std::string>& names);
  /// `only_needed` keeps to the first required element of each branch.
  void add_element_names(const xsd::Particle& particle, std::vector<std::string>& names, bool only_needed = false);

  /// Each adds its parts to `parts`.
  void plan_particle(const xsd::Particle& particle, Content& content, std::vector<Part>& parts, bool is_branch);
  void plan_sequence(const xsd::Particle& particle, Content& content, std::vector<Part>& parts);
  void plan_choice(const xsd::Particle& particle, std::span<const xsd::Particle* const> branches, Content& content,
                   std::vector<Part>& parts);
  void plan_run(const xsd::Particle& particle, Content& content, std::vector<Part>& parts);
  void plan_substitutes(const xsd::Particle& particle, Content& content, std::vector<Part>& parts);
  bool reaches(const xsd::Particle& particle, const Content& content);
  static void adopt_content(Node& node);

  Plan* plan_;
  xsd::SchemaSet* schemas_;
  Mapping* mapping_;
  Findings* findings_;
  std::string_view root_name_;
  std::size_t depth_ = 0;
};

/// The slots at and below `node`.
void collect_slots(const Node& node, std::vector<const Slot*>& slots);

}  // namespace rowtree::generate
