// A schema set as the validator looks things up in it. What a name means at a place is worked out when a document first
// has it there, and kept for all later documents.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <map>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "base/buffer.h"
#include "base/hints.h"
#include "base/name_table.h"
#include "xsd/model/model.h"
#include "xsd/model/schema_set.h"
#include "xsd/validate/content_model.h"

namespace rowtree::xsd {

/// What becomes of an element's text.
enum class TextRule : std::uint8_t { ignored, collected, only_blank, none, stray };

/// A type, compiled.
struct TypeRule {
  const Type* type = nullptr;
  ContentModel model;
  /// A *state* is this plus the leaf that took the last child, or plus the model's size while that is in doubt.
  std::uint32_t first_state = 0;
  TextRule text = TextRule::ignored;
  bool may_be_empty = true;
  std::uint32_t required_attributes = 0;
  /// An attribute has a default; one that is an IDREF.
  bool has_defaults = false;
  bool has_default_references = false;
  /// For each name of a child that may repeat, the place of its count among an element's tallies.
  NameMap tallies;
};

/// How a child is checked once a leaf has taken it.
struct ChildRule {
  std::uint32_t leaf = 0;
  TypeRule* rule = nullptr;
  /// Null under a wildcard that skips it or finds no declaration.
  const Element* element = nullptr;
  /// If its tag has no attributes, the tag needs no further look.
  bool is_usual = false;
  /// A strict wildcard took it.
  bool needs_declaration = false;
};

/// A child's name in a state.
struct Edge {
  static constexpr std::uint32_t kNoTally = kUnbounded;

  /// There is one move, and it needs no counter. It leads to `state` and `child`.
  bool is_plain = false;
  bool may_end = false;
  std::uint32_t state = 0;
  std::uint32_t tally = kNoTally;
  /// Of the leaf that was last taken.
  ChildRule child;
  /// The leaves of the model that take the name, elements before wildcards; and the moves to them.
  ContentModel::Numbers leaves;
  std::vector<ContentModel::Move> moves;
};

/// An attribute's name on a type.
struct AttributeRule {
  enum class Kind : std::uint8_t {
    declared,
    by_wildcard,
    unchecked,
    of_missing_schema,
    instance,
    undeclared,
    forbidden
  };

  Kind kind = Kind::forbidden;
  /// Of the first two kinds.
  const Attribute* attribute = nullptr;
  const SimpleType* type = nullptr;
};

/// A name in a document.
struct Spelled {
  /// From `Grammar::number_of`.
  std::uint32_t namespace_number;
  PaddedView local;
};

class Grammar {
 public:
  static constexpr std::uint32_t kInstanceNumber = 0;

  /// Throws if a schema is broken.
  Grammar(const SchemaSettings& settings, Host& host, Budget& budget, Diagnostics diagnostics);

  SchemaSet& schemas() { return schemas_; }
  /// All namespaces that no schema names are alike, and share a number.
  [[nodiscard]] std::uint32_t number_of(std::string_view uri) const;
  /// Its namespace lasts as long as the grammar.
  [[nodiscard]] QName name_of(const Spelled& name) const;
  /// The global element, if the main schema or one that it brings in declares it.
  const Element* root(const QName& name);
  /// The include or import of that namespace whose file was not given, or null.
  const Node* missing_schema_for(std::string_view uri);
  /// For a name that the schemas do not define. Fails if a missing schema might, since it is then no proven fault.
  void require_schema_of(const QName& name, std::string_view kind);
  /// Those of the model that take the name, elements before wildcards.
  ContentModel::Numbers leaves_for(const ContentModel& model, const QName& name);

  /// Each result lasts until the next call.
  ROWTREE_INLINE Edge& edge(TypeRule& parent, std::uint32_t state, const Spelled& name) {
    const NameTable::Id id = edge_names_.find_next(state, name.namespace_number, name.local);
    return id == NameTable::kNone ? add_edge(parent, state, name) : edges_[id];
  }
  ROWTREE_INLINE const AttributeRule& attribute(const TypeRule& owner, const Spelled& name) {
    const NameTable::Id id = attribute_names_.find_next(owner.first_state, name.namespace_number, name.local);
    return id == NameTable::kNone ? add_attribute(owner, name) : attributes_[id];
  }

  TypeRule& rule_of(const Type& type);
  ChildRule child_rule(const TypeRule& parent, std::uint32_t leaf, const Spelled& name);
  /// Of an element that has no declaration if `element` is null.
  ChildRule child_rule(const Element* element);
  /// The rule of the type that an `xsi:type` names, if `element` is null or may take it.
  TypeRule* given_rule(const Element* element, const QName& type);
  /// For an element that is not looked at.
  ChildRule skipped() { return {.rule = skipping_, .is_usual = true}; }
  /// For an element that may have no children, whatever its type says.
  TypeRule& childless_rule() { return *childless_; }

 private:
  Edge& add_edge(TypeRule& parent, std::uint32_t state, const Spelled& name);
  const AttributeRule& add_attribute(const TypeRule& owner, const Spelled& name);
  AttributeRule attribute_rule(const Type& type, const QName& name);
  /// Wildcards admit any number of names, so the tables are emptied once they have grown large.
  void make_room(std::size_t bytes);
  void forget_names();

  SchemaSet schemas_;
  std::vector<std::string_view> uris_;
  NameMap number_by_uri_;
  std::map<const Type*, std::unique_ptr<TypeRule>> rules_;
  /// By element, and then by the name of the type.
  std::map<const Element*, std::map<std::string, TypeRule*, std::less<>>> given_rules_;
  std::uint32_t states_ = 0;
  TypeRule* skipping_ = nullptr;
  TypeRule* childless_ = nullptr;

  NameTable edge_names_;
  std::vector<Edge> edges_;
  NameTable attribute_names_;
  std::vector<AttributeRule> attributes_;
  std::size_t table_bytes_ = 0;
};

}  // namespace rowtree::xsd
