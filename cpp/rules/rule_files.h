// The files of the option `rules` as trees, and the elements in them. Nothing else is ever opened.
#pragma once

#include <cstddef>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/error.h"
#include "xpath/tree.h"
#include "xsd/load/given_files.h"

namespace rowtree::rules {

inline constexpr std::string_view kSchematronNamespace = "http://purl.oclc.org/dsdl/schematron";
inline constexpr std::string_view kXsltNamespace = "http://www.w3.org/1999/XSL/Transform";

struct RuleFile;

/// A node of one of the files.
struct Element {
  [[nodiscard]] const xpath::Tree& tree() const;
  [[nodiscard]] std::string_view tag() const { return tree().spelling(node).local; }
  [[nodiscard]] std::string_view uri() const { return tree().spelling(node).uri; }
  /// An element of Schematron, or of XSLT.
  [[nodiscard]] bool is(std::string_view name) const { return tag() == name && uri() == kSchematronNamespace; }
  [[nodiscard]] bool is_xsl(std::string_view name) const { return tag() == name && uri() == kXsltNamespace; }
  [[nodiscard]] bool is_text() const { return tree().kind(node) == xpath::Kind::text; }
  [[nodiscard]] std::string_view text() const { return tree().text(node); }
  /// Its elements and texts.
  [[nodiscard]] std::vector<Element> children() const;

  [[nodiscard]] std::optional<std::string_view> find(std::string_view attribute) const {
    return tree().attribute(node, attribute);
  }
  /// Without outer white space, and empty when it is absent.
  [[nodiscard]] std::string_view operator[](std::string_view attribute) const;
  /// Fails when it is absent.
  [[nodiscard]] std::string_view require(std::string_view attribute) const;

  [[noreturn]] void fail(const char* code, Pieces cause, Remedies remedies = {}) const;
  /// Gives an error that has no place this element's.
  void place(Error& error) const;

  bool operator==(const Element&) const = default;

  const RuleFile* file = nullptr;
  xpath::NodeId node = 0;
};

struct RuleFile {
  [[nodiscard]] Element root() const;

  std::string path;
  std::string text;
  std::unique_ptr<xpath::Tree> tree;
  /// Another file includes it, or reads it with `document()`.
  mutable bool is_used = false;
};

class RuleFiles {
 public:
  /// Copies and reads them all.
  explicit RuleFiles(const std::vector<xsd::SchemaFile>& given);

  [[nodiscard]] const std::vector<RuleFile>& all() const { return files_; }
  /// As `xsd::GivenFiles::at_location`, and marks it as used. An empty location is the file `from`.
  const RuleFile* find(std::string_view from, std::string_view location);
  /// What the `href` of an `include` or an `extends` names: a file's root, or after a `#` an element by its id.
  Element target_of(const Element& reference);

 private:
  std::vector<RuleFile> files_;
  xsd::Store store_;
  xsd::DocumentReader reader_{store_};
  std::optional<xsd::GivenFiles> locations_;
};

}  // namespace rowtree::rules
