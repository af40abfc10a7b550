// generate: tables as XML in the shape of a mapping. Each of several documents is an output of its own.
#include "jobs/formula_settings.h"
#include "jobs/schema/joined_rows.h"
#include "jobs/schema/mapping_settings.h"
#include "jobs/schema_settings.h"
#include "to_xml/mapped/run/generator.h"

namespace rowtree {
namespace {

mapped::Destination destination_of(const Value& options, Ports& ports) {
  if (options["takesSeveral"].boolean()) return {.named = &ports.outputs};
  return {.only = &ports.output};
}

class GenerateXml final : public Job {
 public:
  GenerateXml(const Value& options, Ports& ports)
      : current_(&ports.current),
        is_joined_(JoinedRows::is_needed(options)),
        mapping_(read_mapping(options, ports)),
        schemas_(open_schemas(options, ports)),
        formulas_(read_formula_settings(options), ports.host),
        tables_(open_tables(options, ports)),
        generator_(mapping_, schemas_, formulas_, tables_, destination_of(options, ports), ports.host, ports.budget,
                   ports.diagnostics()) {
    // A wrong root is reported even for an empty table.
    if (mapping_.has_schema) schemas_.root(mapping_.root);
  }

  [[nodiscard]] int passes() const override { return tables_[0].reader->passes() + 1; }
  Status run() override {
    try {
      return generator_.run();
    } catch (Error& error) {
      // Several files are read through an input that only bears the name of the current one.
      if (is_joined_ && *current_ == tables_[0].input && error.file.empty() && error.subject.empty())
        error.file = tables_[0].input->source().file;
      throw;
    }
  }

 private:
  Input* const* current_;
  bool is_joined_;
  mapped::Mapping mapping_;
  xsd::SchemaSet schemas_;
  formula::Environment formulas_;
  mapped::Tables tables_;
  mapped::Generator generator_;
};

const JobKind kKind{"generate", make_job<GenerateXml>};

}  // namespace
}  // namespace rowtree
