// One schema file as a tree of its XSD elements. Nothing in it is interpreted yet.
#pragma once

#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

#include "base/error.h"
#include "base/hints.h"
#include "base/name_table.h"
#include "xsd/load/store.h"
#include "xsd/model/model.h"
#include "xsd/values/prefixes.h"

namespace rowtree::xsd {

struct Document;

/// An attribute of a schema's element. `memberTypes` gives one for each of its names.
struct Setting {
  std::string_view name;
  std::string_view value;
  /// What the value refers to, where it is a qualified name. The local name is empty if the prefix is not declared.
  QName reference;
};

struct Node {
  [[nodiscard]] const Setting* find(std::string_view name) const;
  /// Empty when it is absent.
  [[nodiscard]] std::string_view operator[](std::string_view name) const;
  [[nodiscard]] bool is_true(std::string_view name) const;
  /// The first child with one of the tags, which are parted by spaces.
  [[nodiscard]] const Node* child(std::string_view tags) const;

  std::string_view tag;
  std::vector<Setting> settings;
  /// Without annotations.
  std::vector<const Node*> children;
  std::string_view documentation;
  const Node* parent = nullptr;
  const Document* document = nullptr;
  const Prefixes* prefixes = nullptr;
  std::uint32_t line = 0;

  // What the library and the resolver note on a node.
  /// Of a global in a `redefine`: the one that it replaces.
  mutable const Node* redefined = nullptr;
  mutable bool is_replaced = false;
  /// Of a global element: a content model refers to it. Of an assertion: a type that has it was resolved.
  mutable bool is_referenced = false;
  /// Of a global: the types derived from it, or the elements that substitute it, directly.
  mutable std::vector<const Node*> dependents;
  mutable const void* component = nullptr;
  mutable std::uint32_t last_visit = 0;
};

struct Document {
  std::string_view path;
  std::string_view text;
  /// Its own; or, if it has none, that of the schema that includes it.
  std::string_view target_namespace;
  const Node* root = nullptr;
  std::vector<const Node*> element_references;
  /// Each `key` and `unique`, which a `keyref` may name wherever it stands.
  std::vector<const Node*> keys;
  /// What its wildcards list.
  std::vector<std::string_view> wildcard_namespaces;
  /// The line of the first part that is marked for XSD 1.1, and so skipped; 0 if there is none.
  std::uint32_t first_later_line = 0;
};

class DocumentReader {
 public:
  explicit DocumentReader(Store& store) : store_(store) {}

  /// `path` and `text` must outlive the result. `including_namespace` is adopted by a schema that has none.
  const Document& read(std::string_view path, std::string_view text, std::string_view including_namespace);
  /// Reads only the first tag. Nothing if that is not a schema's.
  std::optional<std::string_view> target_namespace_of(std::string_view text);
  /// The first prefix that a schema has bound to `uri`, if any.
  [[nodiscard]] std::string_view prefix_of(std::string_view uri) const;

 private:
  class Builder;

  std::string_view intern(std::string_view text);

  Store& store_;
  /// Each with its place in `prefixes_`, from 1, if it is a namespace that has a prefix.
  NameMap interned_;
  std::vector<std::string_view> prefixes_;
};

/// Fails at the node's line of its schema file.
[[noreturn]] ROWTREE_COLD void fail_at(const Node& node, const char* code, Pieces cause, Remedies remedies = {});

}  // namespace rowtree::xsd
