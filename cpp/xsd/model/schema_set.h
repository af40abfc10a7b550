// The schemas of one job. Loading only parses and indexes them; a component is resolved when first asked for, and
// kept. So a missing import or an unsupported construct throws `Error` only from the call that needs it.
#pragma once

#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "base/budget.h"
#include "base/diagnostics.h"
#include "base/host.h"
#include "xsd/load/settings.h"
#include "xsd/model/model.h"
#include "xsd/values/simple_type.h"

namespace rowtree::xsd {

class Resolver;

class SchemaSet {
 public:
  /// Warns of each schema that is named but was not given. With no files it serves components that are made by hand.
  SchemaSet(const SchemaSettings& settings, Host& host, Budget& budget, Diagnostics diagnostics);
  SchemaSet(const SchemaSet&) = delete;
  SchemaSet& operator=(const SchemaSet&) = delete;
  ~SchemaSet();

  /// The global elements of the main schema's namespace, abstract ones aside.
  std::span<const Element* const> globals();
  /// Those that a document is likely to start with: the ones that nothing refers to, or else all.
  std::span<const Element* const> roots();
  /// The global element that the option `root` names, as `local`, `prefix:local` or `{uri}local`. An empty name means
  /// the only one of `roots`. Fails with a list of the choices.
  const Element& root(std::string_view name);

  /// By its local name; null if there is none.
  const Type* built_in(std::string_view name);
  /// The declared type.
  const Type& type_of(const Element& element);
  const SimpleType& type_of(const Attribute& attribute);

  /// The elements that may be written in place of `head`, however indirectly. Neither `head` nor an abstract or
  /// blocked one is among them.
  std::span<const Element* const> substitutes_of(const Element& head);
  /// The named types that `xsi:type` may give `element`: its declared type first, then those derived from it.
  /// No abstract or blocked one is among them. Empty for `xs:anyType` and the other built-in types.
  std::span<const Type* const> alternatives_of(const Element& element);
  /// Any named type, built in or not, that `xsi:type` may give `element`, by its local name; null if there is none.
  const Type* alternative_named(const Element& element, std::string_view local);

  /// Each is null if there is none.
  const Element* global_element(const QName& name);
  const Attribute* global_attribute(const QName& name);
  const Type* global_type(const QName& name);
  const Element* head_of(const Element& member);
  /// Whether nothing blocks `member`, which is in the substitution group of `head`, from standing in its place.
  bool may_substitute(const Element& member, const Element& head);
  /// Whether `xsi:type` may give `element` that type.
  bool may_take(const Element& element, const Type& type);

  /// For what only validation asks of the loader.
  Resolver& resolver() { return *resolver_; }

  /// A prefix that the schemas bind to `uri`; empty when they have none. Two namespaces may share one.
  [[nodiscard]] std::string_view prefix_of(std::string_view uri) const;
  /// An element whose type was asked for has a constraint that cannot be used, and so is not among its `constraints`.
  [[nodiscard]] bool has_identity_constraints() const;

 private:
  std::unique_ptr<Resolver> resolver_;
  std::vector<const Element*> globals_;
  std::vector<const Element*> roots_;
};

/// The text of a component's `xs:documentation`, with its whitespace collapsed.
std::string documentation_of(const Node* node);

}  // namespace rowtree::xsd
