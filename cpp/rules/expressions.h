// Compiles the expressions of one schema, and the XSLT that gives it functions, variables and keys.
#pragma once

#include <cstddef>
#include <map>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "rules/rule_files.h"
#include "xpath/parser.h"

namespace rowtree::rules {

/// An error in any of these has the file and line of the element.
class Expressions final : xsd::Prefixes {
 public:
  Expressions(xpath::Program& program, bool is_compatible);

  void bind_prefix(std::string_view prefix, std::string_view uri) { prefixes_.emplace(prefix, uri); }
  /// The `param` elements of a pattern that instantiates an abstract one.
  void set_parameters(std::span<const Element> parameters);
  /// With the parameters filled in. It lasts as long as the program.
  std::string_view expanded(std::string_view text);

  /// Begins a rule, a function or a global variable, which has local variables of its own.
  void begin_frame();
  xpath::Expr* parse(const Element& owner, std::string_view attribute);
  std::vector<const xpath::Expr*> pattern(const Element& owner, std::string_view attribute);
  /// Of a `let`, an `xsl:variable` or an `xsl:param`.
  xpath::Expr* variable_value(const Element& variable);
  std::uint32_t declare_local(const Element& variable);
  /// The text of a `value-of`.
  xpath::Expr* joined(xpath::Expr* value, std::string_view separator = " ");

  // A variable, a function or a key is declared before any is defined, since they may use each other in any order.
  xpath::Definition& declare(const Element& element, xpath::Definitions& definitions);
  void define(const Element& element, xpath::Definition& definition);

  xpath::Scope scope;
  xpath::Builder build;

 private:
  [[nodiscard]] std::optional<std::string_view> uri_of(std::string_view prefix) const override;
  /// Runs `action` with the prefixes and the place of `element`.
  auto at(const Element& element, auto action);
  xpath::SequenceType type_of(const Element& element);
  xpath::Expr* converted(const Element& element, xpath::Expr* value, std::string_view owner);

  // XSLT's instructions.
  xpath::Expr* instructions(std::span<const Element> elements);
  xpath::Expr* instruction(const Element& element);
  xpath::Expr* selected(const Element& element);
  xpath::Expr* choice(std::span<const Element> branches);
  xpath::Expr* as_text_node(xpath::Expr* text);

  std::map<std::string_view, std::string_view> prefixes_;
  std::map<std::string_view, Element> parameters_;
  /// The parameter that was filled in last, in which a fault then most likely lies.
  std::optional<Element> last_parameter_;
  Element current_;
  std::size_t depth_ = 0;
  std::size_t bytes_ = 0;
};

}  // namespace rowtree::rules
