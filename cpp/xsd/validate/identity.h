// Checks `key`, `keyref` and `unique` (Structures 3.11.4), and that each ID is unique and each IDREF names one. It is
// fed the elements of one document in order, by a reader or by a writer, and holds only the values of keys and of the
// references that it could not settle yet.
//
//   start(name, declaration);  attribute(...) for each;  the children;  end(type, text);   and last of all finish()
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "base/budget.h"
#include "base/buffer.h"
#include "xsd/model/constraint.h"
#include "xsd/model/model.h"
#include "xsd/validate/fault.h"
#include "xsd/values/simple_type.h"

namespace rowtree::xsd {

/// What the checker asks of whoever feeds it.
class CheckedDocument : public Prefixes {
 public:
  /// Both of the innermost open element, which during `end` is the one that ends. A writer gives the line of its row.
  virtual Position position() = 0;
  virtual std::string path() = 0;
  /// May throw.
  virtual void report(Fault fault) = 0;
};

class IdentityChecker {
 public:
  IdentityChecker(CheckedDocument& document, Budget& budget);
  IdentityChecker(const IdentityChecker&) = delete;
  IdentityChecker& operator=(const IdentityChecker&) = delete;
  ~IdentityChecker();

  /// An open element has a constraint. While none has, an element without `constraints` and a value whose type has no
  /// `names_others` need not be fed.
  [[nodiscard]] bool is_active() const { return !open_.empty(); }

  /// `declaration` is null for an element that has none. The views of `name` must last until its `end`.
  void start(const QName& name, const Element* declaration);
  /// After `start`: the element is a field, so `end` needs its text.
  [[nodiscard]] bool needs_text() const;
  /// `type` accepts `value`. An attribute that takes its default is fed too.
  void attribute(const QName& name, const SimpleType& type, std::string_view value);
  /// `type` accepts `text`, or is null for an element that holds no simple value.
  void end(const SimpleType* type, std::string_view text);
  /// For an element that is nil, or whose text is invalid.
  void end_without_value();
  /// A fault was reported here, so a field that the open elements lack is no news.
  void excuse();
  void finish();

 private:
  struct Scope;
  struct Open {
    QName name;
    const Element* declaration;
  };
  struct Field {
    bool is_found = false;
    bool has_value = false;
    std::string key;
    std::string text;
  };
  /// An open element that a selector chose.
  struct Target {
    Scope* scope;
    std::size_t depth;
    std::size_t first_field;
    bool is_excused;
  };

  /// Whether the innermost element, or its `attribute`, is what `selection` leads to from the element at `depth`.
  [[nodiscard]] bool selects(const Selection& selection, std::size_t depth, const QName* attribute) const;
  /// The open targets whose fields may reach the innermost element.
  [[nodiscard]] std::span<const Target> near_targets() const;
  void open_scopes(const Element& declaration);
  /// Without a `type`, the node gives no value; `is_complex` says that it never could.
  void fill_fields(const QName* attribute, const SimpleType* type, std::string_view text, bool is_complex);
  void close_element();
  void close_target(const Target& target);
  void close_scopes();
  void check_ids(const SimpleType& type, std::string_view text, const QName* attribute);

  /// Each takes its key from `key_`, and `step` leads from the innermost element to the value.
  void add_key(Scope& scope, std::string_view text, std::string_view step);
  void add_reference(Scope& scope, std::string_view text, std::string_view step);
  void settle_references(Scope& scope);
  void hand_up(const Scope& keys, Scope& references);
  void charge(Scope& scope, std::size_t bytes);
  [[nodiscard]] std::string path_to(std::string_view step);
  void report(const char* code, Pieces cause);

  CheckedDocument& document_;
  Budget& budget_;
  /// From the outermost element that has a constraint.
  std::vector<Open> open_;
  std::vector<std::unique_ptr<Scope>> scopes_;
  std::unique_ptr<Scope> ids_;
  std::vector<Target> targets_;
  std::vector<Field> fields_;
  /// How far below its target any field so far may lie.
  std::size_t reach_ = 0;
  std::uint64_t scopes_opened_ = 0;
  Buffer key_;
  std::vector<Atom> atoms_;
};

}  // namespace rowtree::xsd
