// Follows a document's tags, and says which paths pick each element or attribute. Its time does not grow with the
// number of paths. A caller may skip a whole element by calling neither `enter` nor `leave` for it.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "base/hints.h"
#include "formats/xml/reader.h"
#include "select/step_tree.h"

namespace rowtree::select {

class Matcher {
 public:
  struct Pick {
    /// Paths are numbered as they are added.
    Id path = kNone;
    /// A bare step takes any namespace. This is the one that such steps were in, or `kAnyNamespace` for several.
    xml::NamespaceId bare_namespace = xml::kNoNamespace;
  };

  /// Each path's outermost match wins: it picks nothing inside.
  Matcher(const Prefixes& prefixes, xml::Namespaces& namespaces, std::span<const ElementPath> paths);
  /// For paths that pick at every level.
  Matcher(const Prefixes& prefixes, xml::Namespaces& namespaces);
  /// A path from the document down, whose conditions are on attributes. Its last step's traits say what text an
  /// element gives.
  Id add(std::span<const Step> steps, Text text = Text::none);

  /// Each span lasts until the next call.
  std::span<const Pick> enter(const xml::Name& name, std::span<const xml::Attribute> attributes);
  std::span<const Pick> enter(const xml::Reader& reader) { return enter(reader.name(), reader.attributes()); }
  /// The same, but a path that ends in a bare name spares an element with another prefix than its parent's, as `g:id`
  /// in `item` has: that belongs to another vocabulary.
  std::span<const Pick> enter_sparing_guests(const xml::Reader& reader);
  /// For an attribute of the element just entered.
  std::span<const Pick> attribute(const xml::Name& name);
  void leave() {
    for (; reached_.back().depth == depth_; reached_.pop_back()) {
      std::uint32_t& open_depth = branches_[reached_.back().step].open_depth;
      if (open_depth == depth_) open_depth = 0;
    }
    for (; !at_any_depth_.empty() && at_any_depth_.back().depth == depth_; at_any_depth_.pop_back()) {
      branches_[at_any_depth_.back().step].is_in_force = false;
    }
    --depth_;
  }
  /// For a new document.
  void restart() {
    while (depth_ > 0) leave();
    starts_.clear();
  }

  [[nodiscard]] bool empty() const { return last_steps_.empty(); }
  [[nodiscard]] StepTree::Traits& last_step(Id path) { return steps_[last_steps_[path]]; }
  /// Tells apart the elements of one path that meet different conditions. 0 if the latest meets none.
  [[nodiscard]] std::uint32_t conditions_met() const { return conditions_met_; }
  [[nodiscard]] bool has_conditions() const { return has_conditions_; }
  /// Siblings of one name are all picked, or none is.
  [[nodiscard]] bool picks_by_name() const { return !has_conditions_ && !has_positions_; }
  /// No match can lie inside another.
  [[nodiscard]] bool has_one_depth() const { return has_one_depth_; }
  [[nodiscard]] bool all_matched() const { return matched_count_ == last_steps_.size(); }
  [[nodiscard]] bool has_matched(Id path) const { return branches_[last_steps_[path]].has_matched; }

 private:
  /// A step beside another, for those of its elements that meet a condition.
  struct Narrowing {
    Condition condition;
    /// A root in the tree, with the condition's attribute below it.
    Id attribute_root = kNone;
    Id step = kNone;
  };
  /// What follows from a step of the tree.
  struct Branch {
    /// The paths that end here.
    std::vector<Id> paths;
    std::vector<Narrowing> narrowings;
    /// The step that stands for a `//` after this one.
    Id any_depth = kNone;
    /// Of the outermost open element that it took, else 0.
    std::uint32_t open_depth = 0;
    bool has_positions = false;
    bool has_matched = false;
    bool ends_in_bare_name = false;
    /// Of a `//`: it is in `at_any_depth_`.
    bool is_in_force = false;
  };
  /// An open element that matched a step.
  struct Reached {
    Id step = kNone;
    std::uint32_t depth = 0;
    xml::NamespaceId bare_namespace = xml::kNoNamespace;
  };
  struct Siblings {
    std::uint64_t parent_start = 0;
    std::uint32_t count = 0;
  };

  ROWTREE_INLINE void follow(const Reached& from, const xml::Name& name, bool is_attribute) {
    const StepTree::Traits& traits = steps_[from.step];
    if (traits.child_forms[is_attribute ? 1 : 0] != 0 && traits.may_take(name)) take_steps(from, name, is_attribute);
  }
  void take_steps(Reached from, const xml::Name& name, bool is_attribute);
  void narrow(std::size_t first, xml::NamespaceId own);
  [[nodiscard]] bool meets(const Narrowing& narrowing, xml::NamespaceId own);
  void reach(Reached reached, bool is_attribute);
  Id add_narrowing(Id step, const Condition& condition);
  std::uint32_t count_sibling(Id step, xml::NamespaceId namespace_id);

  StepTree steps_;
  std::vector<Branch> branches_;
  std::vector<Id> last_steps_;
  std::vector<Reached> reached_;
  std::vector<Reached> at_any_depth_;
  std::vector<Pick> picks_;
  std::span<const xml::Attribute> attributes_;
  std::uint32_t conditions_met_ = 0;
  std::uint32_t depth_ = 0;
  std::size_t matched_count_ = 0;
  bool has_conditions_ = false;
  bool picks_nested_ = true;
  bool is_guest_ = false;
  bool has_one_depth_ = true;
  std::size_t step_count_ = 0;

  // Only for paths with positions.
  bool has_positions_ = false;
  std::uint64_t start_count_ = 0;
  /// By depth, the number of the open element's start tag.
  std::vector<std::uint64_t> starts_;
  NameTable sibling_keys_;
  std::vector<Siblings> siblings_;
};

}  // namespace rowtree::select
