// Checks one document against its schema as it is read (Structures 3.3.4 and 3.4.4). It holds the open elements, the
// text of one value, and what the identity constraints need.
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
#include "xml/reader.h"
#include "xsd/validate/children.h"
#include "xsd/validate/fault.h"
#include "xsd/validate/grammars.h"
#include "xsd/validate/identity.h"

namespace rowtree::xsd {

class Validator final : private CheckedDocument {
 public:
  Validator(Input& input, const xml::ReaderOptions& options, Grammars& grammars, Budget& budget,
            std::size_t most_faults);

  /// False if it needs more input. Throws if the document is ill-formed, or needs what the schemas lack.
  bool run();

  /// In the order in which they were found.
  [[nodiscard]] const std::vector<Fault>& faults() const { return faults_; }
  /// Of the innermost open element.
  std::string path() override { return path_of({}); }
  /// There is another fault, at which reading stopped.
  [[nodiscard]] bool is_truncated() const { return is_truncated_; }

 private:
  struct Open {
    Progress children;
    const Element* element = nullptr;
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
    /// The identity checker was told of its start.
    bool is_followed = false;
  };

  bool read();

  // The paths that nearly every event takes.
  void start();
  void push(const ChildRule& child, std::uint32_t number);
  void take_text();
  void end();

  // Names, and their place among their siblings.
  void start_root();
  void number_namespaces();
  void take_unusual_child(Edge& edge, std::uint32_t number);
  /// Returns the leaf by which to check it all the same, or 0.
  std::uint32_t refuse_child(const Edge& edge, std::uint32_t number);
  void check_missing_children(const Open& open);

  // All that a start tag may need beyond its name.
  void examine_tag(const ChildRule& child);
  /// Applies `xsi:type` and `xsi:nil`. An element that has no usable type is skipped.
  TypeRule* settle_type(const ChildRule& child);
  void refuse_unusable(const Element* element, const Type& type);
  void refuse_type(std::string_view value, const Element* element);
  void apply_nil(std::string_view value, const Element* element);
  void check_attributes(const TypeRule& rule);
  void check_one_id(const Type& type, std::uint32_t ids);
  void check_absent_attributes(const Type& type, bool has_unknown);
  void refuse_attribute(const xml::Attribute& attribute, const AttributeRule& use, const Type& owner);

  // Text and values.
  void take_stray_text();
  void report_stray_text(bool is_at_end);
  void check_text(Open& open);
  void end_followed(const Open& open);
  /// Reports a value that is not of the type, or not the fixed one. `attribute` is empty for an element's text.
  bool check_value(const SimpleType& type, const Declaration* declaration, std::string_view value,
                   std::string_view attribute);
  bool check_unusual_value(const SimpleType& type, const Declaration* declaration, std::string_view value,
                           std::string_view attribute);

  /// The name of the current element, which has no declaration, in a copy that lasts until its end.
  QName lasting_name();
  [[nodiscard]] Spelled spelled(const xml::Name& name) const {
    return {.namespace_number = namespace_numbers_[name.namespace_id], .local = name.local()};
  }
  [[nodiscard]] QName name_of(const xml::Name& name) const;
  /// The local name of an open element. The root's level is 0.
  [[nodiscard]] std::string_view local_name(std::size_t level) const;
  [[nodiscard]] std::string path_of(std::string_view step) const;
  /// At the innermost open element, or at `step` below it.
  void refuse(const char* code, Pieces cause, std::string_view step = {}, std::optional<std::string_view> value = {});

  Position position() override;
  void report(Fault fault) override;
  [[nodiscard]] std::optional<std::string_view> uri_of(std::string_view prefix) const override;

  xml::Reader reader_;
  Grammars& grammars_;
  Grammar* grammar_ = nullptr;
  /// By the reader's number.
  std::vector<std::uint32_t> namespace_numbers_;
  std::vector<Open> open_;
  Children children_;
  Buffer text_;
  std::vector<Atom> atoms_;
  /// By level.
  std::vector<Buffer> undeclared_names_;
  /// Of the last tag that declared any: prefixes and their namespaces in turn, each ended by a zero byte.
  Buffer last_declarations_;
  /// While an element's default is checked, those of its schema.
  const Prefixes* borrowed_prefixes_ = nullptr;
  const std::size_t most_text_bytes_;
  IdentityChecker identity_;
  std::vector<Fault> faults_;
  Lease lease_;
  const std::size_t most_faults_;
  bool is_truncated_ = false;
};

}  // namespace rowtree::xsd
