// Checks a schema's keys, references and IDs before anything is written. They depend on how elements nest, which only
// the writer knows. So it runs once in vain, and writes events in place of XML, which are fed to the validator's
// checker.
#pragma once

#include <functional>
#include <optional>
#include <vector>

#include "to_xml/mapped/compile/compiled_mapping.h"
#include "xsd/validate/identity.h"

namespace rowtree::mapped {

class Rehearsal final : public xsd::CheckedDocument {
 public:
  /// Gets the document's id, and the table whose row is at fault. It may throw.
  using OnFault = std::function<void(std::string_view, Error&, std::size_t)>;

  [[nodiscard]] static bool is_needed(const ElementTree& tree);

  Rehearsal(const CompiledMapping& mapping, xsd::SchemaSet& schemas, Budget& budget, OnFault on_fault)
      : mapping_(&mapping), schemas_(&schemas), budget_(&budget), on_fault_(std::move(on_fault)) {}

  /// Each appends an event. An element's attributes follow its start in the order of its type's, written or not.
  static void note_start(Buffer& out, const Element& element, std::uint64_t line);
  static void note_attribute(Buffer& out, std::optional<PaddedView> value);
  /// Without a text, it is nil.
  static void note_end(Buffer& out, std::optional<PaddedView> text);

  /// Where the writer puts the events in their final order.
  Buffer& open_document(std::string_view id);
  /// Checks and removes those so far.
  void play();
  void close_document();

 private:
  struct Open {
    const Element* element;
    std::uint64_t line;
  };

  [[nodiscard]] std::optional<std::string_view> uri_of(std::string_view prefix) const override;
  Position position() override;
  std::string path() override { return open_.empty() ? "" : open_.back().element->step->path; }
  void report(xsd::Fault fault) override;

  const CompiledMapping* mapping_;
  xsd::SchemaSet* schemas_;
  Budget* budget_;
  OnFault on_fault_;
  std::optional<xsd::IdentityChecker> checker_;
  std::string id_;
  bool has_fault_ = false;
  Buffer events_;
  std::vector<Open> open_;
};

}  // namespace rowtree::mapped
