// Builds the element tree, by walking the schema along the link tree's steps.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "to_xml/mapped/compile/element_tree.h"
#include "xsd/model/schema_set.h"

namespace rowtree::mapped {

/// Makes elements and their slots. What an element holds is left to content_builder.h, which calls back for each child.
class TreeBuilder {
 public:
  TreeBuilder(xsd::SchemaSet& model, LinkTree& link_tree, Problems& found)
      : schemas(model), links(link_tree), problems(found) {}

  /// The tree may be used only if there are no problems.
  ElementTree build(const xsd::Element& root);

  Element& new_element(LinkStep* step);
  Element& build_element(const xsd::Element& declaration, LinkStep& step);
  /// `only_needed` keeps to the first required element of each branch.
  void add_element_names(const xsd::Particle& particle, std::vector<std::string>& names, bool only_needed = false);
  /// Call on going one level deeper, and `ascend` on coming back.
  void descend(const LinkStep& step);
  void ascend() { --depth_; }

  xsd::SchemaSet& schemas;
  LinkTree& links;
  Problems& problems;

 private:
  Slot& new_slot(Element& element, Slot::Role role, LinkStep& step);
  void add_open(std::string_view path) { problems.open.push_back({std::string(path)}); }
  Element& build_as_type(const xsd::Element& declaration, const xsd::Type& type, LinkStep& step);
  Element& build_variants(const xsd::Element& declaration, LinkStep& step, LinkStep& type_step);
  const xsd::Type& infer_type(const xsd::Element& declaration, const LinkStep& step);
  void build_attributes(Element& element, const xsd::Type& type);
  void build_text(Element& element, const xsd::Type& type);
  void add_item_names(const xsd::Type& type, std::vector<std::string>& names);
  void report_unplaced(const Element& element, std::string_view root_name);
  void number(Element& element);

  ElementTree tree_;
  std::size_t depth_ = 0;
};

}  // namespace rowtree::mapped
