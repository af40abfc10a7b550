// Column paths merged into one tree, so that a name in the document finds its steps by one look-up, however many
// columns there are.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <vector>

#include "from_xml/flatten/layout.h"
#include "base/name_table.h"
#include "select/syntax.h"
#include "xml/reader.h"

namespace rowtree::flatten {

class StepTree {
 public:
  /// For `matches`: a bare step takes a name in any namespace.
  static constexpr xml::NamespaceId kAnyNamespace = kNone;

  struct Node {
    /// One bit for each `Form` among its child elements, and among its attributes.
    std::array<std::uint8_t, 2> child_forms{};
    /// Neither a prefix nor a wildcard.
    bool is_bare = false;
    /// A column ends at this element.
    bool wants_text = false;
    /// A column ends at an element below it.
    bool wants_text_below = false;

    /// An element that holds only other elements gives all their text, unless that is blank or has columns of its own.
    [[nodiscard]] bool gives_text(bool has_children, bool has_own_text, bool has_any_text) const {
      return !has_children || has_own_text || (has_any_text && !wants_text_below);
    }
  };

  /// The steps that one name matches. It is rarely more than one: `*`, `p:x` and `x` may all take the same element.
  struct Matches {
    std::array<Id, 6> ids{};
    std::size_t count = 0;

    [[nodiscard]] const Id* begin() const { return ids.data(); }
    [[nodiscard]] const Id* end() const { return ids.data() + count; }
    void add(Id id) {
      ids[count] = id;
      count += id != kNone ? 1 : 0;
    }
  };

  /// `namespaces` is that of the reader whose names will be looked up.
  StepTree(const Prefixes& prefixes, xml::Namespaces& namespaces) : prefixes_(&prefixes), namespaces_(&namespaces) {}

  Id add_root();
  /// Returns the node of each step. With `keeps_positions`, `x[2]` is a node of its own beside `x`.
  std::vector<Id> add_path(Id root, const path::ColumnPath& path, bool keeps_positions = false);
  /// Notes that a column ends at the last of `steps`, or at the root if there are none.
  void want_text(Id root, const std::vector<Id>& steps);

  /// A bare step takes a name in `own_namespace` or in none.
  [[nodiscard]] Matches matches(Id parent, const xml::Name& name, bool is_attribute, xml::NamespaceId own_namespace);
  /// No step has a prefix or a wildcard, so that `bare_match` gives the only match.
  [[nodiscard]] bool is_all_bare() const { return is_all_bare_; }
  [[nodiscard, gnu::always_inline]] Id bare_match(Id parent, const xml::Name& name, bool is_attribute,
                                                  xml::NamespaceId own_namespace) {
    const bool is_own =
        name.namespace_id == xml::kNoNamespace || name.namespace_id == own_namespace || own_namespace == kAnyNamespace;
    return is_own ? names_.find_next(parent, variant(kBare, is_attribute), name.local()) : kNone;
  }
  /// The node of `x[position]`, given that of `x`. `kNone` if no path has it.
  [[nodiscard]] Id at_position(Id step, std::uint32_t position) const {
    return names_.find({step, variant(kPosition, false, position), {}});
  }

  [[nodiscard]] const Node& operator[](Id id) const { return nodes_[id]; }
  [[nodiscard]] Id size() const { return names_.size(); }

 private:
  /// How a step names its elements. A prefix is bound by `namespaces`, or else compared as written.
  enum Form : std::uint8_t {
    kBare = 1,
    kBound = 2,
    kWritten = 4,
    kAny = 8,
    kAnyBound = 16,
    kAnyWritten = 32,
    kPosition = 64,
  };

  static constexpr std::uint64_t variant(Form form, bool is_attribute, std::uint32_t number = 0) {
    return std::uint64_t{number} << 16 | (is_attribute ? 1U << 8 : 0) | form;
  }
  Id add_node(const NameTable::Key& key);
  Id add_step(Id parent, const path::Step& step);

  const Prefixes* prefixes_;
  xml::Namespaces* namespaces_;
  NameTable names_;
  std::vector<Node> nodes_;
  bool is_all_bare_ = true;
};

}  // namespace rowtree::flatten
