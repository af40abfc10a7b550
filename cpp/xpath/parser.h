// Reads XPath 2.0. A fault throws `Error`, which has no place yet: RULES_INVALID, or RULES_UNSUPPORTED for what the
// language has and this does not.
#pragma once

#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "xpath/builder.h"
#include "xpath/expression.h"
#include "xsd/values/prefixes.h"

namespace rowtree::xpath {

/// By the keys that `Scope` makes.
using Definitions = std::map<std::string, Definition*, std::less<>>;

/// What the names in an expression mean.
struct Scope {
  /// The same for all spellings of a name.
  [[nodiscard]] std::string variable_key(std::string_view name) const;
  [[nodiscard]] std::string function_key(std::string_view name, std::size_t arity) const;
  [[nodiscard]] static std::string key_key(std::string_view name) { return concat({"#", name}); }
  /// The prefixes xs and fn need no declaration.
  [[nodiscard]] std::string_view uri_of(std::string_view prefix) const;
  [[nodiscard]] Definition* find(std::string_view key) const;
  /// Adds a local variable, and returns its slot.
  std::uint32_t declare(std::string_view name);
  [[nodiscard]] Builder builder() const { return {*program, is_compatible}; }

  Program* program = nullptr;
  const xsd::Prefixes* prefixes = nullptr;
  /// Of element names without a prefix.
  std::string_view default_namespace;
  /// The innermost last.
  std::vector<const Definitions*> definitions;
  std::vector<std::pair<std::string, std::uint32_t>> locals;
  /// A slot is never used twice, because a `let` is evaluated wherever it is first needed.
  std::uint32_t slots = 0;
  bool is_compatible = false;
  /// Where `document()` starts from. It must outlive the program.
  std::string_view file;
};

/// `source` is valid UTF-8. The result is for `Builder::finish`.
Expr* parse(std::string_view source, Scope& scope);
SequenceType parse_type(std::string_view source, Scope& scope);

}  // namespace rowtree::xpath
