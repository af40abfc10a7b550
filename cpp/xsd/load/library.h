// The main schema and all that it includes, imports or redefines, with an index of their global definitions.
#pragma once

#include <cstddef>
#include <span>
#include <string_view>
#include <vector>

#include "base/budget.h"
#include "base/diagnostics.h"
#include "base/name_table.h"
#include "xsd/load/document.h"
#include "xsd/load/given_files.h"
#include "xsd/load/store.h"

namespace rowtree::xsd {

class Library {
 public:
  Library(const SchemaSettings& settings, Budget& budget, Diagnostics diagnostics, Store& store);

  /// The global that `reference`, a setting of `from`, names; null if there is none. `kind` is a global's tag, or
  /// "type" for both sorts of type, or "key" for a `key` or `unique`.
  [[nodiscard]] const Node* find(std::string_view kind, const Node& from, const Setting& reference) const;
  [[nodiscard]] const Node* find(std::string_view kind, const QName& name) const;
  /// The same, but it fails, naming the missing file that is to blame.
  [[nodiscard]] const Node& require(std::string_view kind, const Node& from, const Setting& reference) const;
  /// The include or import of that namespace that led to no file, if there is one.
  [[nodiscard]] const Node* missing_schema_for(std::string_view uri) const;
  [[nodiscard]] const std::vector<const Node*>& missing_schemas() const { return missing_; }
  /// Fails because `what` cannot be told without the file that `directive` names, and lists all that are missing.
  [[noreturn]] void fail_missing(const Node& from, const Node& directive, Pieces what) const;

  /// In the order of the schemas, replaced ones included.
  [[nodiscard]] const std::vector<const Node*>& globals() const { return globals_; }
  /// The main one first.
  [[nodiscard]] const std::vector<const Document*>& documents() const { return documents_; }
  /// The main one and those that it brings in.
  [[nodiscard]] std::span<const Document* const> own_documents() const { return std::span(documents_).first(own_); }
  /// The given files of a namespace that are not among `own_documents`: the one at `location`, if there is one, and
  /// then with `takes_any` the others.
  std::vector<std::string_view> unread_files(std::string_view uri, std::string_view location, bool takes_any);
  [[nodiscard]] std::string_view prefix_of(std::string_view uri) const { return reader_.prefix_of(uri); }

 private:
  void load_tree(const GivenFile& file);
  /// Null if it is loaded already.
  const Document* load(const GivenFile& file, std::string_view including_namespace);
  const Document* follow(const Node& directive);
  void settle_missing();
  void load_other_namespaces(const std::vector<SchemaFile>& files);
  [[nodiscard]] bool has_namespace(std::string_view uri) const;
  void add_global(const Node& node, bool replaces);

  Diagnostics diagnostics_;
  /// No verdict can rest on a schema that defines one name twice.
  bool refuses_duplicates_;
  DocumentReader reader_;
  GivenFiles files_;
  std::vector<const Document*> documents_;
  std::size_t own_ = 0;
  /// By path and namespace: a schema without a namespace is read once for each that includes it.
  NameMap loaded_;
  Lease loaded_bytes_;
  std::vector<const Node*> missing_;
  std::vector<const Node*> globals_;
  /// Places in `globals_`, from 1, by kind and name.
  NameMap index_;
};

/// "type" for a simple or complex type, "key" for a `unique`, else the tag.
std::string_view kind_of(const Node& node);
QName name_of_global(const Node& node);
/// The namespace that an include, import or redefine brings in.
std::string_view namespace_of(const Node& directive);
/// "a.xsd needs the schema b.xsd, which was not given".
std::string describe_missing(const Node& directive);

}  // namespace rowtree::xsd
