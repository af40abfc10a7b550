// XSD 1.1's `assert` and `assertion` (Structures 3.13, Datatypes 4.3.13), checked as the validator reads. Only an
// element that has an `assert` is held as a tree, and only until it ends.
#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "xpath/evaluator.h"
#include "xsd/load/document.h"
#include "xsd/validate/validator.h"

namespace rowtree::rules {

class Assertions final : public xsd::Observer {
 public:
  /// With `most_steps` 0, the limit on work grows with the document.
  Assertions(Host& host, Budget& budget, std::uint64_t most_steps);

  void begin_document();
  void observe(xsd::OpenDocument& document, xml::Event event, std::string_view value) override;

  /// The document met no assertion that needs what the engine lacks.
  [[nodiscard]] bool is_complete() const { return is_complete_; }
  /// An XSD_NOT_CHECKED for each such assertion, of all documents.
  [[nodiscard]] const std::vector<Error>& unchecked() const { return unchecked_; }

 private:
  struct Compiled {
    /// Null if it cannot be checked.
    const xpath::Expr* test = nullptr;
    std::uint32_t slots = 0;
  };
  struct HeldElement {
    xpath::Tree* tree;
    std::size_t depth;
    std::size_t faults_before;
  };

  void start(xsd::OpenDocument& document);
  void end(xsd::OpenDocument& document, std::string_view value);
  /// Those of the type and its bases.
  const std::vector<const xsd::Node*>& asserts_of(const xsd::Type& type);
  const Compiled& compiled(const xsd::Node& assertion);
  /// Nothing if it holds, else what to say of it. `tree` is null for a simple type's, and `type` for an element's
  /// without simple content.
  std::optional<std::string> violation(const xsd::Node& assertion, const xpath::Tree* tree, const xsd::SimpleType* type,
                                       std::string_view value);
  std::optional<std::string> violation(const xsd::SimpleType& type, std::string_view value);
  void check_value(xsd::OpenDocument& document, const xsd::SimpleType& type, std::string_view value,
                   std::string_view attribute);

  Budget& budget_;
  const std::uint64_t most_steps_;
  xpath::Program program_;
  xpath::Evaluator evaluator_;
  const xpath::Tree no_tree_{{}};
  std::map<const xsd::Type*, std::vector<const xsd::Node*>> asserts_;
  std::map<const xsd::Node*, Compiled> compiled_;
  /// An assertion sees nothing above its element, so each has a tree of its own.
  std::vector<HeldElement> held_;
  std::vector<std::unique_ptr<xpath::Tree>> trees_;
  std::vector<Error> unchecked_;
  std::size_t faults_before_event_ = 0;
  bool is_complete_ = true;
};

}  // namespace rowtree::rules
