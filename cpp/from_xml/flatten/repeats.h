// How often each step of the column paths repeats, and the numbered columns that follow from it.
#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "from_xml/flatten/layout.h"
#include "from_xml/flatten/outline.h"
#include "from_xml/flatten/roles.h"
#include "select/step_tree.h"

namespace rowtree::flatten {

class Repeats {
 public:
  Repeats(const Outline& outline, const Roles& roles, const select::Prefixes& prefixes, const Layout& layout);

  /// A column's steps in the tree. Columns that share the start of their paths share those.
  [[nodiscard]] const std::vector<Id>& steps_of(std::size_t column) const { return steps_by_column_[column]; }
  /// The most instances of a column's step that one parent has in one row: a position or `explode` leaves one, and
  /// what conditions or fallbacks choose counts as one.
  [[nodiscard]] std::uint64_t most(std::size_t column, std::size_t step) const;

 private:
  struct Match {
    Id path;
    Id step;
  };

  /// Every path below `root` that matches a step, with the children of one next to each other.
  [[nodiscard]] std::vector<Match> follow(Match root, xml::NamespaceId own_namespace);
  void count(const std::vector<Match>& matches, const std::vector<Role>& roles);

  const Outline* outline_;
  const Layout* layout_;
  select::StepTree steps_;
  std::vector<std::vector<Id>> steps_by_column_;
  std::vector<std::uint64_t> most_;
};

/// Gives each repeat a column of its own: always within a context, and in the records if the layout asks for it.
Columns number_repeats(const Repeats& repeats, const Layout& layout);

}  // namespace rowtree::flatten
