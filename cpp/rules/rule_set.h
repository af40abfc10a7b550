// ISO Schematron (ISO/IEC 19757-3), compiled. It knows no job, so that one job can leave it to the next.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "rules/rule_files.h"
#include "xpath/expression.h"

namespace rowtree::rules {

/// Fixed words, or an expression that gives a text.
struct MessagePart {
  std::string_view text;
  const xpath::Expr* value = nullptr;
};

/// An `assert` or a `report`.
struct Check {
  Element source;
  std::string_view id;
  /// As written, with any parameters filled in.
  std::string_view test;
  /// Its `flag`, or else its `role`.
  std::string_view flag;
  bool is_warning = false;
  /// Gives true for a finding.
  const xpath::Expr* finds = nullptr;
  /// The node that a finding is about, if not the context.
  const xpath::Expr* subject = nullptr;
  std::vector<MessagePart> message;
};

struct Rule {
  Element source;
  /// The alternatives of its context.
  std::vector<const xpath::Expr*> context;
  std::uint32_t context_slots = 0;
  std::uint32_t slots = 0;
  std::vector<std::pair<std::uint32_t, const xpath::Expr*>> variables;
  std::vector<Check> checks;
};

/// A node is checked by the first of its rules that matches.
using Pattern = std::vector<Rule>;

class RuleSet {
 public:
  /// An empty `phase` is each schema's default. Throws an `Error` with the file and line of any fault.
  RuleSet(const std::vector<xsd::SchemaFile>& files, std::string_view phase);
  RuleSet(const RuleSet&) = delete;
  RuleSet& operator=(const RuleSet&) = delete;
  ~RuleSet() = default;

  [[nodiscard]] bool was_made_from(const std::vector<xsd::SchemaFile>& files, std::string_view phase) const;

  xpath::Program program;
  /// The active ones, of all schemas.
  std::vector<Pattern> patterns;

 private:
  void check_phase(const std::vector<std::string_view>& known) const;

  RuleFiles files_;
  std::string phase_;
};

}  // namespace rowtree::rules
