// Runs a rule set on one document at a time. Each context is a query on the tree's indexes, so a rule costs only as
// much as the nodes that it could match.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "rules/rule_set.h"
#include "xpath/evaluator.h"
#include "xsd/validate/fault.h"

namespace rowtree::rules {

struct Finding : xsd::Fault {
  /// Both are empty if the rule has none.
  std::string_view rule;
  std::string_view flag;
};

struct Findings {
  std::vector<Finding> errors;
  std::vector<Finding> warnings;
  /// There is another error, at which checking stopped.
  bool is_truncated = false;
  std::uint64_t warnings_omitted = 0;
  /// The rules are for another kind of document, so that it means little if none is broken. A warning says so.
  bool is_foreign = false;
};

struct CheckLimits {
  std::size_t most_errors = 0;
  std::size_t most_warnings = 0;
  /// 0 for the default, which grows with the document.
  std::uint64_t most_steps = 0;
};

class Checker {
 public:
  Checker(RuleSet& rules, Host& host, Budget& budget);

  /// The caller builds it, and finishes it before `check`.
  [[nodiscard]] xpath::Tree& document() { return document_; }
  /// Throws if a limit is reached.
  Findings check(const CheckLimits& limits);

 private:
  void run(const Pattern& pattern);
  void run(const Rule& rule, const xpath::Expr& selection);
  void check_kind_of_document();
  void fire(const Rule& rule, xpath::NodeId node);
  void report(const Check& check, xpath::NodeId node);
  void report_failure(const Element& source, std::string_view id, xpath::NodeId node, const xpath::Failure& failure);
  [[nodiscard]] bool has_room(bool is_warning);
  void add(Finding finding, xpath::NodeId node, bool is_warning);
  std::string message_of(const Check& check);

  const RuleSet& rules_;
  xpath::Tree document_;
  xpath::Evaluator evaluator_;
  Lease finding_bytes_;
  CheckLimits limits_;
  Findings findings_;
  /// For each node, the last pattern in which a rule has taken it.
  std::vector<const Pattern*> taken_by_;
  const Pattern* pattern_ = nullptr;
  /// What is being evaluated, for the message about a limit.
  const Element* source_ = nullptr;
};

}  // namespace rowtree::rules
