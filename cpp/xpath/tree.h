// A document as XPath sees it: one array of nodes in document order.
//
// An element is followed by its namespaces, its attributes and then its descendants, so a subtree is a range of
// numbers. The text nodes lie in one buffer in the same order, which makes an element's string value a view. Two
// indexes by name find a node's children or descendants of one name without a walk.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "base/budget.h"
#include "base/buffer.h"
#include "base/name_table.h"
#include "formats/xml/reader.h"
#include "xpath/arena.h"

namespace rowtree::xsd {
class SimpleType;
}

namespace rowtree::xpath {

using NodeId = std::uint32_t;
/// One for each kind of node, namespace and local name in a tree.
using NameId = std::uint32_t;
inline constexpr NodeId kNoNode = ~NodeId{0};

enum class Kind : std::uint8_t { document, element, attribute, namespace_binding, text, comment };

/// A name in an expression. An absent part is a wildcard.
struct NameTest {
  Kind kind = Kind::element;
  std::optional<std::string_view> uri;
  std::optional<std::string_view> local;
  /// Among those of one program, which is the only one that may query the tree.
  std::uint32_t number = 0;
};

struct Spelling {
  std::string_view qualified;
  std::string_view local;
  std::string_view uri;
  NameId name = 0;
};

class Tree {
 public:
  struct Settings {
    /// Only if the namespace axis is used, since each element then has a node for each prefix.
    bool has_namespaces = false;
    /// Otherwise the first element is the root, as for an assertion of XSD.
    bool has_document = true;
    /// Orders the nodes of different trees.
    std::uint32_t rank = 0;
  };

  /// With a `budget`, it grows only within that.
  explicit Tree(Settings settings, Budget* budget = nullptr);

  // Building: `clear`, `take` for each event, and `finish`.
  void clear();
  void take(xml::Reader& reader, xml::Event event);
  /// To the element that has just started.
  NodeId add_attribute(std::string_view uri, std::string_view local, std::string_view value);
  void set_type(NodeId node, const xsd::SimpleType* type);
  void finish();
  /// The innermost element that has not ended.
  [[nodiscard]] NodeId open_element() const { return open_; }

  [[nodiscard]] NodeId size() const { return static_cast<NodeId>(nodes_.size()); }
  [[nodiscard]] std::uint32_t rank() const { return settings_.rank; }
  [[nodiscard]] Kind kind(NodeId node) const { return nodes_[node].kind; }
  /// An attribute or a namespace, which has a parent but is no child.
  [[nodiscard]] bool is_attached(NodeId node) const {
    return kind(node) == Kind::attribute || kind(node) == Kind::namespace_binding;
  }
  [[nodiscard]] NodeId parent(NodeId node) const { return nodes_[node].parent; }
  /// The first node after its subtree.
  [[nodiscard]] NodeId end(NodeId node) const { return nodes_[node].end; }
  /// `end` if it has none.
  [[nodiscard]] NodeId first_child(NodeId node) const;
  /// All empty for a node without a name.
  [[nodiscard]] const Spelling& spelling(NodeId node) const { return spellings_[nodes_[node].spelling]; }
  [[nodiscard]] std::string_view text(NodeId id) const {
    const Node& node = nodes_[id];
    const bool is_content = node.kind == Kind::element || node.kind == Kind::text || node.kind == Kind::document;
    return {(is_content ? content_ : other_values_).data() + node.text_start, node.text_size};
  }
  /// Null unless a schema gave it one.
  [[nodiscard]] const xsd::SimpleType* type(NodeId node) const { return node < types_.size() ? types_[node] : nullptr; }
  [[nodiscard]] std::optional<std::string_view> attribute(NodeId element, std::string_view local,
                                                          std::string_view uri = {}) const;
  /// Needs `has_namespaces`.
  [[nodiscard]] std::optional<std::string_view> uri_of(NodeId element, std::string_view prefix) const;

  /// Of the node's start tag, or its element's.
  [[nodiscard]] Position position(NodeId node) const;
  /// Below the root, with a position on what repeats: `Line[2]/Amount/@currency`.
  [[nodiscard]] std::string path(NodeId node) const;

  /// `test` has no wildcard.
  [[nodiscard]] NameId name_of(const NameTest& test) const {
    return test.number < tested_names_.size() && tested_names_[test.number] != 0 ? tested_names_[test.number]
                                                                                 : look_up(test);
  }
  /// The nodes of a name with numbers from `first` and before `last`.
  [[nodiscard]] std::span<const NodeId> named_between(NameId name, NodeId first, NodeId last) const;
  /// The children or attributes of a name.
  [[nodiscard]] std::span<const NodeId> named_in(NameId name, NodeId owner) const;

 private:
  struct Node {
    Kind kind = Kind::document;
    std::uint32_t spelling = 0;
    NodeId parent = kNoNode;
    NodeId end = 0;
    std::uint32_t text_start = 0;
    std::uint32_t text_size = 0;
    std::uint32_t line = 0;
    std::uint32_t column = 0;
  };

  void forget_names();
  void start_element(xml::Reader& reader);
  void close(NodeId node);
  NodeId add(Kind kind, std::uint32_t spelling, std::string_view value);
  void claim_memory(xml::Reader& reader);
  std::uint32_t spell(Kind kind, const xml::Name& name, const xml::Reader& reader);
  std::uint32_t spell(Kind kind, std::uint32_t uri, PaddedView qualified, std::size_t local_start);
  std::uint32_t uri_number(std::string_view uri) const;
  NameId look_up(const NameTest& test) const;
  [[nodiscard]] std::span<const NodeId> of_name(const std::vector<NodeId>& index, NameId name) const;

  Settings settings_;
  std::optional<Lease> lease_;
  std::vector<Node> nodes_;
  Buffer content_;
  Buffer other_values_;
  std::vector<const xsd::SimpleType*> types_;
  NodeId open_ = kNoNode;

  // Names outlast `clear`, because the next document mostly has the same ones. A query adds those that it asks for.
  mutable NameMap uri_numbers_;
  mutable std::vector<std::string_view> uris_;
  mutable NameTable names_;
  /// By `NameTest::number`; 0 until it is asked for.
  mutable std::vector<NameId> tested_names_;
  NameTable spelling_numbers_;
  std::vector<Spelling> spellings_;
  Arena spelling_texts_;
  std::size_t name_bytes_ = 0;
  /// By the reader's number for a namespace; `kNoNode` until it is asked for.
  std::vector<std::uint32_t> reader_uris_;

  /// Where each name's nodes begin in both indexes.
  std::vector<std::uint32_t> name_starts_;
  std::vector<NodeId> by_name_;
  std::vector<NodeId> by_name_and_parent_;
};

}  // namespace rowtree::xpath
