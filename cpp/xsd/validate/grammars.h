// The given schemas, loaded once for any number of documents. Where several describe the same namespace, as the
// versions of one format do, each document's root picks among them.
#pragma once

#include <memory>
#include <string_view>
#include <vector>

#include "base/diagnostics.h"
#include "base/host.h"
#include "xsd/validate/grammar.h"

namespace rowtree::xsd {

class Grammars {
 public:
  /// Loads the main schema, and throws if it is broken or lacks the root that `settings` name.
  Grammars(SchemaSettings settings, Host& host, Budget& budget, Diagnostics diagnostics);

  /// `location` is what the document's `xsi:schemaLocation` gives for the root's namespace. It is followed if the main
  /// schema lacks `root`, or was only taken for being the first; failing that, any file that has `root` will do.
  Grammar& choose(const QName& root, std::string_view location);
  /// Null if any global element will do.
  [[nodiscard]] const Element* required_root() const { return required_root_; }
  /// Notes the includes and imports whose files a document would have needed to be checked in full.
  void want(const std::vector<const Node*>& directives);
  /// Whether the schemas have a part of XSD 1.1 that validation passes over.
  bool has_later_rules() { return !later_rules().empty(); }
  /// An XSD_NOT_CHECKED for each such part, and for each schema that was wanted.
  std::vector<Error> unchecked();

 private:
  std::vector<Error> later_rules();
  Grammar& starting_from(std::string_view path);

  SchemaSettings settings_;
  const bool is_main_given_;
  Host& host_;
  Budget& budget_;
  Diagnostics diagnostics_;
  /// In the order of the files.
  std::vector<std::unique_ptr<Grammar>> others_;
  Grammar main_;
  const Element* required_root_ = nullptr;
  std::vector<const Node*> wanted_;
};

}  // namespace rowtree::xsd
