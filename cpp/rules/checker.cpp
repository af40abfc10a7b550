// Speed: warm
#include "rules/checker.h"

#include <algorithm>

#include "base/hints.h"
#include "base/utf8.h"
#include "xsd/values/text.h"

namespace rowtree::rules {
namespace {

using xpath::Failure;
using xpath::Item;
using xpath::NodeId;

/// Of a value in a message.
constexpr std::size_t kMostValueBytes = 1000;

std::string on_one_line(std::string_view text) {
  std::string scratch;
  return std::string(xsd::normalize(text, xsd::Whitespace::collapse, scratch));
}

std::string place_of(const Element& source) {
  return concat({"line ", source.tree().position(source.node).line, " of ", source.file->path});
}

/// As `/Invoice/Note` does.
bool names_root(const xpath::Expr* selection) {
  if (selection->op != xpath::Op::path && selection->op != xpath::Op::cached) return false;
  if ((*selection)[0].op != xpath::Op::root) return names_root(selection->operands[0]);
  const xpath::Expr& step = (*selection)[1];
  return step.op == xpath::Op::step && step.axis == xpath::Axis::child && step.type.test.name != nullptr &&
         step.type.test.name->uri;
}

}  // namespace

Checker::Checker(RuleSet& rules, Host& host, Budget& budget)
    : rules_(rules),
      document_({.has_namespaces = rules.program.needs_namespaces}, &budget),
      evaluator_(rules.program, host, budget),
      finding_bytes_(budget) {}

Findings Checker::check(const CheckLimits& limits) {
  limits_ = limits;
  findings_ = {};
  finding_bytes_.release();
  taken_by_.assign(document_.size(), nullptr);
  evaluator_.begin(document_);
  evaluator_.work.allow(limits.most_steps != 0
                            ? limits.most_steps
                            : xpath::kStepsForAnyDocument + (xpath::kStepsForEachNode * document_.size()));
  try {
    for (const Pattern& pattern : rules_.patterns) run(pattern);
  } catch (Error& error) {
    error.cause += concat({", in the <", source_->tag(), "> on ", place_of(*source_)});
    throw;
  }
  check_kind_of_document();
  return std::move(findings_);
}

/// The rules for UBL find no fault in a CII invoice, though some of them, for any `*Amount`, do fire.
void Checker::check_kind_of_document() {
  const NodeId root = document_.first_child(0);
  const xpath::Spelling& name = document_.spelling(root);
  for (const auto& [key, test] : rules_.program.name_tests) {
    if (test->kind == xpath::Kind::element && test->uri == name.uri) return;
  }
  bool expects_other_root = false;
  for (const Pattern& pattern : rules_.patterns) {
    for (const Rule& rule : pattern) expects_other_root |= std::ranges::any_of(rule.context, names_root);
  }
  const bool has_fired = std::ranges::any_of(taken_by_, [](const Pattern* pattern) { return pattern != nullptr; });
  if (has_fired && !expects_other_root) return;
  findings_.is_foreign = true;
  std::string cause = concat({"the rules are for another kind of document: the root <", name.local, "> is in ",
                              name.uri.empty() ? "no namespace" : name.uri, ", and no element that they name is"});
  add({{.code = "RULES_NOT_APPLIED", .cause = std::move(cause)}, {}, {}}, root, true);
}

void Checker::run(const Pattern& pattern) {
  pattern_ = &pattern;
  for (const Rule& rule : pattern) {
    for (const xpath::Expr* selection : rule.context) {
      if (!findings_.is_truncated) run(rule, *selection);
    }
  }
}

void Checker::run(const Rule& rule, const xpath::Expr& selection) {
  source_ = &rule.source;
  evaluator_.enter(rule.context_slots, xpath::Focus::on(Item::of_node(document_, 0)));
  try {
    for (const auto& [node, failure] : evaluator_.match(selection)) {
      if (findings_.is_truncated) return;
      if (taken_by_[node] == pattern_) continue;
      if (failure != nullptr) {
        report_failure(rule.source, rule.source["id"], node, *failure);
        continue;
      }
      taken_by_[node] = pattern_;
      fire(rule, node);
    }
  } catch (const Failure& failure) {
    report_failure(rule.source, rule.source["id"], 0, failure);
  }
}

void Checker::fire(const Rule& rule, NodeId node) {
  evaluator_.enter(rule.slots, xpath::Focus::on(Item::of_node(document_, node)));
  for (const auto& [slot, value] : rule.variables) evaluator_.bind(slot, *value);
  for (const Check& check : rule.checks) {
    source_ = &check.source;
    try {
      if (evaluator_.is_true(*check.finds)) report(check, node);
    } catch (const Failure& failure) {
      report_failure(check.source, check.id, node, failure);
    }
  }
}

bool Checker::has_room(bool is_warning) {
  if (is_warning ? findings_.warnings.size() < limits_.most_warnings : findings_.errors.size() < limits_.most_errors)
    return true;
  if (is_warning)
    ++findings_.warnings_omitted;
  else
    findings_.is_truncated = true;
  return false;
}

ROWTREE_COLD void Checker::report(const Check& check, NodeId node) {
  if (!has_room(check.is_warning)) return;
  if (check.subject != nullptr) {
    const xpath::Items subject = evaluator_.evaluate(*check.subject);
    if (!subject.empty() && subject[0].is_node() && subject[0].tree == &document_) node = subject[0].node();
  }
  add({{.code = "RULE_VIOLATED", .cause = message_of(check)}, check.id, check.flag}, node, check.is_warning);
}

/// It is an error even for a rule that only warns, since nothing is known of what the rule would have said.
ROWTREE_COLD void Checker::report_failure(const Element& source, std::string_view id, NodeId node,
                                          const Failure& failure) {
  constexpr std::uint64_t kStepsToThrow = 200;
  evaluator_.work.spend(kStepsToThrow);
  if (!has_room(false)) return;
  std::string cause = concat({source.is("rule") ? "the context of the rule" : "the rule", " on ", place_of(source),
                              " could not be evaluated: ", failure.cause, " (", failure.code, ")"});
  add({{.code = "RULE_NOT_EVALUATED", .cause = std::move(cause)}, id, {}}, node, false);
}

ROWTREE_COLD void Checker::add(Finding finding, NodeId node, bool is_warning) {
  finding.position = document_.position(node);
  finding.path = document_.path(node);
  if (!finding_bytes_.resize(finding_bytes_.bytes() + sizeof(Finding) + finding.path.size() + finding.cause.size())) {
    finding_bytes_.refuse(finding.position, {"the findings"}, {Remedy("maxErrors", "can be lowered to keep fewer")});
  }
  (is_warning ? findings_.warnings : findings_.errors).push_back(std::move(finding));
}

ROWTREE_COLD std::string Checker::message_of(const Check& check) {
  std::string message;
  for (const MessagePart& part : check.message) {
    message += part.text;
    if (part.value == nullptr) continue;
    // The finding stands, whatever becomes of its wording.
    try {
      const std::string_view value = evaluator_.evaluate(*part.value)[0].text();
      message += utf8::prefix(value, kMostValueBytes);
      if (value.size() > kMostValueBytes) message += "…";
    } catch (const Failure& failure) {
      message += concat({"(", failure.code, ": ", failure.cause, ")"});
    }
  }
  message = on_one_line(message);
  if (!message.empty()) return message;
  return concat({"the test ", excerpt(on_one_line(check.test)), check.source.is("assert") ? " is false" : " is true"});
}

}  // namespace rowtree::rules
