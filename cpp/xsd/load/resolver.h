// Turns the nodes of a library into components, each once and only when asked. An element's type is not resolved with
// the element, so recursive schemas need no recursion here; only bases, groups and members do, and that is bounded.
//
// The definitions are in declarations.cpp, complex_types.cpp, simple_types.cpp, constraints.cpp and
// built_in_types.cpp.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>
#include <vector>

#include "base/host.h"
#include "xsd/load/document.h"
#include "xsd/load/library.h"
#include "xsd/load/store.h"
#include "xsd/model/constraint.h"
#include "xsd/model/model.h"
#include "xsd/values/simple_type.h"

namespace rowtree::xsd {

class Resolver {
 public:
  Resolver(const SchemaSettings& settings, Host& host, Budget& budget, Diagnostics diagnostics)
      : host_(host), is_for_validation_(settings.is_for_validation), library_(settings, budget, diagnostics, store_) {}

  /// Of a declaration or a reference.
  const Element& element(const Node& node);
  const Attribute& attribute(const Node& use);
  const Type& type_of(const Element& element);
  const SimpleType& type_of(const Attribute& attribute);
  /// Of a `simpleType` or a `complexType`.
  const Type& type(const Node& node);
  /// Null if XSD 1.0 has no such type.
  const Type* built_in(std::string_view name);

  [[nodiscard]] const Library& library() const { return library_; }
  Library& library() { return library_; }
  Store& store() { return store_; }
  [[nodiscard]] bool has_dropped_constraints() const { return has_dropped_constraints_; }
  /// The parts of XSD 1.1 in what has been resolved, which validation passes over.
  [[nodiscard]] const std::vector<const Node*>& unchecked() const { return unchecked_; }
  /// The include or import for want of which an optional group was left out of a content model, or null.
  [[nodiscard]] const Node* schema_of_dropped_group() const { return schema_of_dropped_group_; }

 private:
  /// Counts a level of definitions that wait for another, and so also stops at a circle.
  class Nesting {
   public:
    Nesting(Resolver& resolver, const Node& node);
    Nesting(const Nesting&) = delete;
    Nesting& operator=(const Nesting&) = delete;
    ~Nesting() { --depth_; }

   private:
    std::uint32_t& depth_;
  };

  /// A derived type copies its base's attributes or enumeration, which could take the square of the schema's size.
  void count_inherited(std::size_t entries, const Node& node);

  const Constraint& constraint(const Node& node);
  /// Fails if `node` has a child that only XSD 1.1 allows; validation only notes one that merely asserts something.
  void mind_later_constructs(const Node& node);
  /// The type that `node` names in a setting or defines in a child; null if it does neither.
  const Type* given_type(const Node& node, std::string_view setting);
  const Type& referenced_type(const Node& from, const Setting& reference);

  void define_complex_type(const Node& node, Type& type);
  void define_simple_content(const Node& derivation, Type& type);
  void define_complex_content(const Node& holder, Type& type);
  void define_attributes(const Node& holder, Type& type);
  /// `attributes` holds the inherited ones. Returns the wildcard, if there is one.
  const Wildcard* collect_attributes(const Node& holder, std::vector<const Attribute*>& attributes);
  /// Null for a node that is no particle, or that can never occur.
  const Particle* particle(const Node& node);
  const Wildcard* wildcard(const Node& node);
  const Particle* referenced_group(const Node& node, bool is_optional);

  void define_simple_type(const Node& node, Type& type);
  const SimpleType& restrict(const SimpleType& base, const Node& restriction, const QName& name);

  Host& host_;
  const bool is_for_validation_;
  Store store_;
  Library library_;
  std::vector<const Type*> built_ins_;
  std::vector<const Node*> unchecked_;
  const Node* schema_of_dropped_group_ = nullptr;
  bool has_dropped_constraints_ = false;
  std::size_t inherited_ = 0;
  std::uint32_t depth_ = 0;
  std::uint32_t visit_ = 0;
};

/// The value type of a simple type; fails at `from` for a complex one.
const SimpleType& require_simple(const Type* type, const Node& from);
[[noreturn]] void fail_later_version(const Node& node, std::string_view construct);
/// A setting that is a count, such as `minOccurs`; `kUnbounded` at most.
std::uint32_t count_in(const Node& node, std::string_view setting, std::uint32_t fallback);
[[noreturn]] void fail_nesting(const Node& node);

}  // namespace rowtree::xsd
