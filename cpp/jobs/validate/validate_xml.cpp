// validateXml: checks each of its files against the same schemas and rules, in one pass.
//
// Writes JSON Lines: one for each file that was read as far as its verdict needs, and last what was not checked.
#include <algorithm>
#include <cstddef>
#include <memory>
#include <optional>
#include <string_view>
#include <utility>
#include <vector>

#include "jobs/job.h"
#include "jobs/schema_settings.h"
#include "jobs/xml_settings.h"
#include "rules/assertions.h"
#include "rules/checker.h"
#include "xsd/validate/validator.h"

namespace rowtree {
namespace {

xsd::SchemaSettings settings_for_validation(const Value& options) {
  xsd::SchemaSettings settings = schema_settings(options);
  settings.is_for_validation = true;
  return settings;
}

/// A wasm instance runs one job at a time and is used again, so a server that checks one invoice in each call compiles
/// its rules once.
std::shared_ptr<rules::RuleSet> compiled_rules(const Value& options) {
  static std::shared_ptr<rules::RuleSet> last;
  const std::vector<xsd::SchemaFile> files = files_of(options["rules"]);
  const std::string_view phase = options["phase"].text();
  if (last && last->was_made_from(files, phase)) return last;
  last.reset();
  return last = std::make_shared<rules::RuleSet>(files, phase);
}

/// As opposed to a limit, or to a fault in a schema or in the DTD that the user gave.
bool is_ill_formed(const Error& error) {
  const std::string_view code = error.code;
  return error.file.empty() && (code.starts_with("XML_") || code == "SOURCE_ENCODING");
}

Value describe(const xsd::Fault& fault) {
  Value entry = make_error(fault.code, fault.position, {fault.cause}).described();
  entry.add("path", fault.path);
  if (fault.value) entry.add("value", *fault.value);
  return entry;
}

void add_findings(const std::vector<rules::Finding>& findings, Value& list) {
  for (const rules::Finding& finding : findings) {
    Value entry = describe(finding);
    if (!finding.rule.empty()) entry.add("rule", finding.rule);
    if (!finding.flag.empty()) entry.add("flag", finding.flag);
    list.push(std::move(entry));
  }
}

/// Builds the tree for the rules from what the validator reads.
class TreeObserver final : public xsd::Observer {
 public:
  explicit TreeObserver(xpath::Tree& tree) : tree_(tree) {}
  void observe(xsd::OpenDocument& document, xml::Event event, std::string_view /*value*/) override {
    tree_.take(document.reader, event);
  }

 private:
  xpath::Tree& tree_;
};

class ValidateXml final : public Job {
 public:
  ValidateXml(const Value& options, Ports& ports)
      : ports_(ports),
        reader_options_(xml_reader_options(options, ports)),
        most_faults_(static_cast<std::size_t>(options["maxErrors"].integer())),
        most_steps_(static_cast<std::uint64_t>(options["maxRuleSteps"].integer())) {
    if (!options["schemas"].is_null()) {
      const xsd::SchemaSettings settings = settings_for_validation(options);
      grammars_.emplace(settings, ports.host, ports.budget, ports.diagnostics());
      // Types are resolved as documents need them, so only the text tells beforehand that none has an assertion.
      const auto may_assert = [](const xsd::SchemaFile& file) { return file.text.contains("assert"); };
      if (std::ranges::any_of(settings.files, may_assert)) assertions_.emplace(ports.host, ports.budget, most_steps_);
    }
    if (!options["rules"].is_null()) {
      rules_ = compiled_rules(options);
      tree_observer_.emplace(checker_.emplace(*rules_, ports.host, ports.budget).document());
      reader_options_.comments = true;
    }
  }

  void begin_file() override { undo_file(); }
  void undo_file() override {
    validator_.reset();
    reader_.reset();
  }

  Status run() override {
    std::optional<Value> breakage;
    try {
      if (!(grammars_ ? read_with_schemas() : read_without_schemas())) return Status::need_input;
    } catch (const Error& error) {
      if (!is_ill_formed(error)) throw;
      breakage = error.described();
      breakage->add("path", validator_ ? validator_->path() : "");
    }
    Value errors = Value::array();
    bool is_truncated = false;
    if (validator_) {
      for (const xsd::Fault& fault : validator_->faults()) errors.push(describe(fault));
      is_truncated = validator_->is_truncated() || (breakage && errors.items().size() == most_faults_);
    }
    Value verdict = Value::object({{"complete", settle_completeness()}});
    if (breakage && !is_truncated) {
      errors.push(std::move(*breakage));
    } else if (checker_ && !is_truncated) {
      is_truncated = check_rules(errors, verdict);
    }
    write(verdict.add("truncated", is_truncated).add("errors", std::move(errors)));
    return Status::end;
  }

  void end_sweep() override {
    std::vector<Error> unchecked = grammars_ ? grammars_->unchecked() : std::vector<Error>();
    if (assertions_)
      unchecked.insert(unchecked.end(), assertions_->unchecked().begin(), assertions_->unchecked().end());
    Value notices = Value::array();
    for (const Error& notice : unchecked) {
      ports_.diagnostics().warn(notice);
      notices.push(notice.described());
    }
    write(notices);
  }

 private:
  /// Both are false if they need more input.
  bool read_with_schemas() {
    if (!validator_) {
      validator_.emplace(ports_.input, reader_options_, *grammars_, ports_.budget, most_faults_);
      if (assertions_) {
        assertions_->begin_document();
        validator_->add(*assertions_);
      }
      if (checker_) {
        checker_->document().clear();
        validator_->add(*tree_observer_);
      }
    }
    return validator_->run();
  }

  bool read_without_schemas() {
    xpath::Tree& tree = checker_->document();
    if (!reader_) {
      reader_.emplace(ports_.input, reader_options_);
      tree.clear();
    }
    for (;;) {
      const xml::Event event = reader_->next();
      if (event == xml::Event::need_input || event == xml::Event::done) return event == xml::Event::done;
      tree.take(*reader_, event);
    }
  }

  /// Whether all of the schemas could be applied to this file. If not, it notes what is wanting.
  bool settle_completeness() {
    if (!validator_) return true;
    grammars_->want(validator_->wanted_schemas());
    return validator_->wanted_schemas().empty() && !grammars_->has_later_rules() &&
           (!assertions_ || assertions_->is_complete());
  }

  /// Returns whether there are more errors than were asked for.
  bool check_rules(Value& errors, Value& verdict) {
    checker_->document().finish();
    const rules::Findings findings = checker_->check({.most_errors = most_faults_ - errors.items().size(),
                                                      .most_warnings = most_faults_,
                                                      .most_steps = most_steps_});
    add_findings(findings.errors, errors);
    Value warnings = Value::array();
    add_findings(findings.warnings, warnings);
    verdict.add("warnings", std::move(warnings)).add("warningsOmitted", findings.warnings_omitted);
    if (findings.is_foreign) verdict.set("complete", false);
    return findings.is_truncated;
  }

  void write(const Value& line) {
    line.write_json(ports_.output);
    ports_.output.push('\n');
  }

  Ports& ports_;
  xml::ReaderOptions reader_options_;
  const std::size_t most_faults_;
  const std::uint64_t most_steps_;
  std::optional<xsd::Grammars> grammars_;
  std::optional<rules::Assertions> assertions_;
  std::shared_ptr<rules::RuleSet> rules_;
  std::optional<rules::Checker> checker_;
  std::optional<TreeObserver> tree_observer_;
  /// One of these reads the current file.
  std::optional<xsd::Validator> validator_;
  std::optional<xml::Reader> reader_;
};

const JobKind kKind{"validate-xml", make_job<ValidateXml>};

}  // namespace
}  // namespace rowtree
