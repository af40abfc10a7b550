// The components of a schema, for writing documents and for validating them. A `SchemaSet` owns them all, with their
// text, and they never move: compare them by address.
#pragma once

#include <algorithm>
#include <cstdint>
#include <limits>
#include <optional>
#include <string_view>
#include <vector>

namespace rowtree::xsd {

inline constexpr std::string_view kSchemaNamespace = "http://www.w3.org/2001/XMLSchema";
inline constexpr std::string_view kInstanceNamespace = "http://www.w3.org/2001/XMLSchema-instance";
inline constexpr std::string_view kXmlNamespace = "http://www.w3.org/XML/1998/namespace";

/// `maxOccurs="unbounded"`.
inline constexpr std::uint32_t kUnbounded = std::numeric_limits<std::uint32_t>::max();

struct Constraint;
struct Node;
struct Type;
class Prefixes;
class SimpleType;

struct QName {
  /// Empty for a name in no namespace, which an unqualified local declaration has.
  std::string_view uri;
  std::string_view local;

  bool operator==(const QName&) const = default;
};

/// What elements and attributes share. Types are resolved on demand, by `SchemaSet::type_of`.
struct Declaration {
  /// As a document must write it.
  QName name;
  /// The only value allowed; see `SimpleType::same_value`.
  std::optional<std::string_view> fixed;
  /// What a validator assumes for a missing attribute or an empty element.
  std::optional<std::string_view> default_value;
  /// Those in scope where the two are written.
  const Prefixes* prefixes = nullptr;
  /// Where it is declared. For a reference that leads nowhere, the reference: `type_of` then fails.
  const Node* node = nullptr;
};

struct Attribute : Declaration {
  bool is_required = false;
  /// Kept here by `SchemaSet::type_of`. One that is made by hand sets it, and has no `node`.
  mutable const SimpleType* type = nullptr;
};

struct Element : Declaration {
  bool is_nillable = false;
  /// Only one of `SchemaSet::substitutes_of` may be written in its place.
  bool is_abstract = false;

  /// Kept here by the `SchemaSet`, once it has been asked for them. One that is made by hand sets `type`, and has no
  /// `node`.
  mutable const Type* type = nullptr;
  /// Its `key`, `keyref` and `unique`, which are resolved with its type.
  mutable std::vector<const Constraint*> constraints;
  mutable const std::vector<const Element*>* substitutes = nullptr;
  mutable const std::vector<const Type*>* alternatives = nullptr;
};

/// An `any` or an `anyAttribute`.
struct Wildcard {
  enum class Process : std::uint8_t { skip, lax, strict };

  [[nodiscard]] bool allows(std::string_view uri) const { return (std::ranges::count(uris, uri) > 0) != is_negated; }

  Process process = Process::lax;
  /// It allows every namespace but `uris`.
  bool is_negated = true;
  std::vector<std::string_view> uris;
};

/// A part of a content model. Named groups are replaced by what they hold, and parts with `maxOccurs="0"` are left
/// out. A type's tree has at most `kMostParticles` parts and `kMostNesting` levels, so it is safe to walk by recursion.
struct Particle {
  enum class Kind : std::uint8_t { element, sequence, choice, all, wildcard };

  Kind kind = Kind::sequence;
  std::uint32_t min_occurs = 1;
  std::uint32_t max_occurs = 1;
  /// Of `Kind::element`.
  const Element* element = nullptr;
  /// Of `Kind::wildcard`.
  const Wildcard* wildcard = nullptr;
  /// Of a sequence, a choice or an all.
  std::vector<const Particle*> children;
  /// It is satisfied by no elements at all.
  bool is_emptiable = true;
  /// Of the tree that starts here.
  std::uint32_t size = 1;
  std::uint32_t height = 1;
  const Node* node = nullptr;
};

inline constexpr std::uint32_t kMostParticles = 100'000;
inline constexpr std::uint32_t kMostNesting = 200;

/// The type of an element, simple or complex, with all that it inherits.
struct Type {
  enum class Derivation : std::uint8_t { restriction, extension };

  /// The local name is empty for an anonymous type.
  QName name;
  /// Null for `xs:anyType` alone.
  const Type* base = nullptr;
  Derivation derivation = Derivation::restriction;
  /// A `simpleType`, rather than a complex type that holds text.
  bool is_simple = false;
  /// An element of this type needs an `xsi:type`: one of `SchemaSet::alternatives_of`.
  bool is_abstract = false;
  /// Text may stand between the children. `text` then accepts any string.
  bool is_mixed = false;
  /// The type of the element's text; null when it may have none.
  const SimpleType* text = nullptr;
  /// Null when there can be no child elements.
  const Particle* content = nullptr;
  /// It has a content model, if only one that nothing can match, so white space may stand in it.
  bool has_model = false;
  /// Inherited ones first, prohibited ones left out.
  std::vector<const Attribute*> attributes;
  const Wildcard* any_attribute = nullptr;
  const Node* node = nullptr;
};

}  // namespace rowtree::xsd
