// validateXml: checks each of its files against the same schemas.
//
// Writes JSON Lines: one for each file that was read as far as its verdict needs, and last what was not checked.
#include <cstddef>
#include <optional>
#include <string_view>
#include <utility>
#include <vector>

#include "jobs/job.h"
#include "jobs/schema_settings.h"
#include "jobs/xml_settings.h"
#include "xsd/validate/validator.h"

namespace rowtree {
namespace {

xsd::SchemaSettings settings_for_validation(const Value& options) {
  xsd::SchemaSettings settings = schema_settings(options);
  settings.is_for_validation = true;
  return settings;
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

class ValidateXml final : public Job {
 public:
  ValidateXml(const Value& options, Ports& ports)
      : ports_(ports),
        reader_options_(xml_reader_options(options, ports)),
        most_faults_(static_cast<std::size_t>(options["maxErrors"].integer())),
        grammars_(settings_for_validation(options), ports.host, ports.budget, ports.diagnostics()) {}

  void begin_file() override { validator_.reset(); }
  void undo_file() override { validator_.reset(); }

  Status run() override {
    if (!validator_) validator_.emplace(ports_.input, reader_options_, grammars_, ports_.budget, most_faults_);
    std::optional<Value> breakage;
    try {
      if (!validator_->run()) return Status::need_input;
    } catch (const Error& error) {
      if (!is_ill_formed(error)) throw;
      breakage = error.described();
      breakage->add("path", validator_->path());
    }
    Value errors = Value::array();
    for (const xsd::Fault& fault : validator_->faults()) errors.push(describe(fault));
    const bool is_truncated = validator_->is_truncated() || (breakage && errors.items().size() == most_faults_);
    if (breakage && !is_truncated) errors.push(std::move(*breakage));
    grammars_.want(validator_->wanted_schemas());
    const bool is_complete = validator_->wanted_schemas().empty() && !grammars_.has_later_rules();
    Value verdict = Value::object({{"truncated", is_truncated}, {"complete", is_complete}});
    write(verdict.add("errors", std::move(errors)));
    return Status::end;
  }

  void end_sweep() override {
    Value notices = Value::array();
    for (const Error& notice : grammars_.unchecked()) {
      ports_.diagnostics().warn(notice);
      notices.push(notice.described());
    }
    write(notices);
  }

 private:
  void write(const Value& line) {
    line.write_json(ports_.output);
    ports_.output.push('\n');
  }

  Ports& ports_;
  const xml::ReaderOptions reader_options_;
  const std::size_t most_faults_;
  xsd::Grammars grammars_;
  std::optional<xsd::Validator> validator_;
};

const JobKind kKind{"validate-xml", make_job<ValidateXml>};

}  // namespace
}  // namespace rowtree
