// The part of the schema that a mapping reaches, as a tree, and how rows are grouped in it.
//
// A *node* is an element, or a nameless group of them. A *slot* is a place for a value: an attribute or an element's
// text. A *scope* is a node whose instances are made from rows, with the nodes below it as far as the next scope.
// Below a scope that has one instance per row there are no further scopes, since one row fills each node once at most.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include "base/buffer.h"
#include "to_xml/mapped/mapping.h"
#include "xsd/model/schema_set.h"

namespace rowtree::generate {

struct Node;
struct Scope;

struct Slot {
  enum class Role : std::uint8_t { attribute, text, type_name, document_id };

  [[nodiscard]] const Link& link() const { return step->link; }
  [[nodiscard]] Link::Kind kind() const { return step->link.kind; }

  Role role = Role::attribute;
  const Step* step = nullptr;
  Node* node = nullptr;
  /// Null where any text will do.
  const xsd::SimpleType* type = nullptr;
  /// Null for the attributes in the `xsi` namespace, and for a document's id.
  const xsd::Declaration* declaration = nullptr;
  bool is_required = false;
  /// A filled cell here is a reason to write the node.
  bool decides = false;
  std::size_t id = 0;

  /// Of a sum or count: the scope whose instances keep it, and its place among that scope's `totals`.
  const Scope* keeper = nullptr;
  std::size_t total = 0;
  /// Of a count.
  std::vector<const Node*> counted;
  /// Of an index: the repeating node whose position it is.
  const Node* indexed = nullptr;

  /// ` name="`
  Buffer lead;
  /// The checked value of a constant; else what the schema gives a required item whose cell is blank.
  Buffer fallback;
  bool has_fallback = false;
};

/// A place in a content model: a run of nodes that the schema knows as one particle, or a choice.
struct Part {
  /// 0 when the part may be empty, for whatever reason.
  std::uint32_t min_occurs = 1;
  std::uint32_t max_occurs = 1;
  /// `name`, `name[2]` and so on.
  std::vector<Node*> nodes;
  std::vector<Part> branches;
  /// Every node of the run, or of the branches.
  std::vector<Node*> all_nodes;
  /// How many instances it holds is known only once all rows are read.
  bool has_scopes = false;
  bool is_in_repeating_choice = false;
  /// It is a repeating choice, and not within another: its bounds depend on all its nodes together.
  bool needs_count = false;
};

struct Node {
  [[nodiscard]] bool starts_scope() const;
  /// The first element at or below it.
  [[nodiscard]] const Step& first_step() const { return step != nullptr ? *step : children.front()->first_step(); }

  /// Null for a sequence, and for a node that only chooses among `variants`.
  const xsd::Element* element = nullptr;
  /// Null for a sequence.
  Step* step = nullptr;
  Node* parent = nullptr;
  const xsd::Type* type = nullptr;
  /// `type`, when `xsi:type` is to name it.
  const xsd::Type* written_type = nullptr;
  std::vector<Slot*> slots;
  std::vector<Part> content;
  /// The nodes of `content`, or the variants.
  std::vector<Node*> children;

  /// A column names the element's type. `children` has a variant for each type, which shares the step.
  bool has_variants = false;
  /// Of a variant that cannot be written: a required item with no link.
  std::string lack;
  /// Of a variant: the cells that only other variants have a place for.
  std::vector<const Slot*> foreign_cells;

  /// How often it may occur in its parent, the choices around it counted in.
  std::uint32_t max_occurs = 1;
  /// No instance of its parent is valid without it.
  bool is_required = false;
  bool is_mixed = false;
  /// With nothing to hold, it is written as `xsi:nil`.
  bool may_be_nil = false;
  bool is_always_nil = false;
  /// Some option reaches it; it is not there merely because the schema requires it.
  bool is_mapped = false;

  /// Nodes are numbered parents first, so those below this one run from `id + 1` up to `end_id`.
  std::size_t id = 0;
  std::size_t end_id = 0;
  Scope* scope = nullptr;
  /// The column that must be filled.
  std::size_t when = kNone;
  /// Set for a row element.
  std::size_t row_rank = kNone;
  /// It is a row element, or has one below it.
  bool leads_to_rows = false;
  /// It is invalid without a row element.
  bool needs_rows = false;
  /// At or below it, a slot `decides`.
  bool has_cells = false;
  bool has_sums = false;

  /// Its start tag up to the attributes, and its end tag, each after the line break and indentation.
  Buffer start_tag;
  Buffer end_tag;
  std::size_t end_tag_indent = 0;
};

struct Scope {
  Node* node = nullptr;
  const Scope* parent = nullptr;
  std::size_t id = 0;
  /// Every row makes an instance of its own, which is written and forgotten.
  bool is_per_row = false;
  /// Its place among the parent's scopes.
  std::size_t place = 0;
  /// The scope in whose queue its rows wait. The branches of a repeating choice share one, to keep the rows' order.
  const Scope* queue = nullptr;
  std::size_t children = 0;

  std::vector<const Node*> nodes;
  /// The slots whose values an instance takes from a row.
  std::vector<const Slot*> values;
  std::vector<const Slot*> totals;

  /// A column that tells instances apart, read as the slot reads it if there is one.
  struct Key {
    const Slot* slot = nullptr;
    std::size_t column = kNone;
  };
  std::vector<Key> keys;
};

inline bool Node::starts_scope() const { return scope->node == this; }

struct Plan {
  /// A nameless node around the root element: its one instance holds the documents.
  [[nodiscard]] Node& top() const { return *nodes.front(); }
  [[nodiscard]] Node& root() const { return *nodes[1]; }
  [[nodiscard]] std::span<Node* const> at_and_below(const Node& node) const {
    return std::span(nodes).subspan(node.id, node.end_id - node.id);
  }

  /// By id.
  std::vector<Node*> nodes;
  std::vector<Slot*> slots;
  std::vector<std::unique_ptr<Scope>> scopes;
  Slot* document_id = nullptr;
  Documents documents = Documents::all;
  /// The paths of the row elements, given or inferred, and of those that could be.
  std::vector<std::string> row_paths;
  std::vector<std::string> row_choices;

  /// These also own what was tried and dropped.
  std::vector<std::unique_ptr<Node>> made_nodes;
  std::vector<std::unique_ptr<Slot>> made_slots;
};

/// Builds the tree (generate/planner.cpp). The plan may be used only if there are no findings.
void plan_tree(Plan& plan, xsd::SchemaSet& schemas, const xsd::Element& root, Mapping& mapping, Findings& findings);
/// Numbers the tree and settles its row element, scopes, keys and totals (generate/scopes.cpp).
void plan_scopes(Plan& plan, const Mapping& mapping, Findings& findings);

}  // namespace rowtree::generate
