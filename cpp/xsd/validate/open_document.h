// The document that is being validated: where its reader stands, what its names mean there, and its faults so far.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/budget.h"
#include "base/buffer.h"
#include "base/input.h"
#include "formats/xml/reader.h"
#include "xsd/validate/children.h"
#include "xsd/validate/fault.h"
#include "xsd/validate/grammar.h"
#include "xsd/validate/identity.h"

namespace rowtree::xsd {

/// Of a value at fault, no more is kept.
inline constexpr std::size_t kMostShownBytes = 1000;

struct OpenElement {
  Progress children;
  const Element* declaration = nullptr;
  /// Of its type. Null if it has no usable one.
  const TypeRule* rule = nullptr;
  /// Null unless the text is to be checked.
  const SimpleType* value = nullptr;
  /// Among the siblings of its name; 0 if it cannot repeat.
  std::uint32_t number = 0;
  TextRule text = TextRule::ignored;
  bool is_nil = false;
  /// Its content has had its message.
  bool is_spoiled = false;
  /// Its tag declares namespaces.
  bool declares = false;
  /// The identity checker must hear of its end.
  bool is_followed = false;
};

class OpenDocument final : public CheckedDocument {
 public:
  /// Thrown at the first fault past the most.
  struct Enough {};

  OpenDocument(Input& input, const xml::ReaderOptions& options, Budget& budget, std::size_t most_faults);

  /// Both at a start tag: the root's, and any later one that declares namespaces.
  void adopt(Grammar& chosen);
  void number_namespaces();

  [[nodiscard]] Spelled spelled(const xml::Name& name) const {
    return {.namespace_number = namespace_numbers_[name.namespace_id], .local = name.local()};
  }
  [[nodiscard]] QName name_of(const xml::Name& name) const;
  /// The local name of the innermost of `open`.
  [[nodiscard]] std::string_view current_name() const { return local_name(open.size() - 1); }

  /// At the innermost open element, or at `step` below it.
  void refuse(const char* code, Pieces cause, std::string_view step = {}, std::optional<std::string_view> value = {});
  /// For a name that a wildcard takes and no schema declares. Notes it if a missing schema might, and says so.
  bool pass_over(const xml::Name& name);
  [[nodiscard]] std::string path_to(std::string_view step) const;

  Position position() override { return reader.open_position(open.size() - 1); }
  std::string path() override { return path_to({}); }
  void report(Fault fault) override;
  [[nodiscard]] std::optional<std::string_view> uri_of(std::string_view prefix) const override;

  xml::Reader reader;
  /// Null before the root.
  Grammar* grammar = nullptr;
  /// An element is added once its parent has taken it, and stays until its end has been checked.
  std::vector<OpenElement> open;
  IdentityChecker identity;
  /// While a default stands in for a value, those of its schema.
  const Prefixes* borrowed_prefixes = nullptr;
  /// In the order in which they were found.
  std::vector<Fault> faults;
  /// The includes and imports for want of whose files something was not checked.
  std::vector<const Node*> wanted_schemas;

 private:
  [[nodiscard]] std::string_view local_name(std::size_t level) const;

  /// By the reader's number.
  std::vector<std::uint32_t> namespace_numbers_;
  /// Of the last tag that declared any: prefixes and their namespaces in turn, each ended by a zero byte.
  Buffer last_declarations_;
  Lease fault_bytes_;
  const std::size_t most_faults_;
};

/// "Ntry[2]", or the name alone for the number 0.
std::string step_of(std::string_view local, std::uint32_t number);

}  // namespace rowtree::xsd
