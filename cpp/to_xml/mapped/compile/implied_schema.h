// The shape of a document that has no schema: from a sample, or else from the paths of the links. It is turned into the
// schema model, so that the later stages need not know.
#pragma once

#include <string>
#include <vector>

#include "base/name_table.h"
#include "to_xml/mapped/compile/mapping.h"
#include "xsd/load/store.h"
#include "xsd/model/schema_set.h"

namespace rowtree::mapped {

/// Names stay as they are written, prefix and all, and the model has them in no namespace.
class ImpliedSchema {
 public:
  struct Item {
    /// An attribute's starts with `@`.
    std::string name;
    std::vector<Item*> children;
    std::uint32_t max_occurs = 1;
    bool has_text = false;
    bool is_nillable = false;
    /// Of a namespace declaration in the sample.
    std::optional<std::string_view> fixed;
  };

  explicit ImpliedSchema(const Mapping& mapping);

  [[nodiscard]] Item& root() const { return *root_; }
  [[nodiscard]] bool is_sampled() const { return is_sampled_; }
  /// What the root declares.
  [[nodiscard]] const std::vector<xml::Declaration>& namespaces() const { return namespaces_; }
  /// In a sample, where a name without a prefix also finds one that has any. Null if there is none.
  [[nodiscard]] static Item* find(const Item& parent, std::string_view name);
  Item& add(Item& parent, std::string_view name);
  /// The root's declaration. Every item is optional, and holds any text.
  const xsd::Element& declare(xsd::SchemaSet& schemas);

 private:
  void read_sample(std::string_view text);
  const xsd::Element& declare(const Item& item, const xsd::SimpleType& text, std::vector<std::string_view>& prefixes);

  xsd::Store store_;
  Item* root_;
  bool is_sampled_;
  std::vector<xml::Declaration> namespaces_;
};

}  // namespace rowtree::mapped
