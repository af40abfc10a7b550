// Compiles one Schematron schema: resolves what it includes, picks a phase's patterns, and writes out what is abstract.
#pragma once

#include <cstddef>
#include <map>
#include <string_view>
#include <vector>

#include "rules/expressions.h"
#include "rules/rule_set.h"

namespace rowtree::rules {

class SchemaCompiler {
 public:
  /// Marks the files that it includes as used.
  SchemaCompiler(Element root, RuleFiles& files, xpath::Program& program);

  [[nodiscard]] const Element& root() const { return root_; }
  void list_phases(std::vector<std::string_view>& phases) const;
  /// A schema that lacks `phase` runs its default.
  void compile(std::string_view phase, std::vector<Pattern>& patterns);

 private:
  /// A pattern as it runs: for an instance, the abstract pattern's content with the instance's parameters.
  struct ActivePattern {
    std::vector<Element> content;
    std::vector<Element> parameters;
    xpath::Definitions variables;
    std::vector<std::pair<Element, xpath::Definition*>> lets;
  };

  /// Its child elements, with what they include in their place.
  std::vector<Element> content_of(const Element& parent);
  void add_content(const Element& parent, std::vector<Element>& content, std::size_t depth);
  void index(const std::vector<Element>& elements, std::size_t depth);
  [[nodiscard]] Element by_id(std::string_view tag, const Element& reference, std::string_view id) const;

  [[nodiscard]] std::optional<Element> find_phase(std::string_view phase) const;
  ActivePattern activate(const Element& pattern);
  Pattern compile_pattern(const ActivePattern& pattern);
  void add_rule_content(const Element& element, Rule& rule, std::size_t depth);
  Check compile_check(const Element& element, const Rule& rule);
  void add_message(const Element& element, std::vector<MessagePart>& message);

  Element root_;
  RuleFiles& files_;
  Expressions expressions_;
  std::size_t elements_ = 0;
  std::vector<Element> content_;
  /// The phases, patterns, abstract rules and diagnostics, by their tag and id.
  std::map<std::pair<std::string_view, std::string_view>, Element> named_;
  xpath::Definitions globals_;
  /// The variables of all patterns. A pattern that lacks one finds another's, as with the reference implementation,
  /// on which published rules rely.
  xpath::Definitions patterns_variables_;
};

}  // namespace rowtree::rules
