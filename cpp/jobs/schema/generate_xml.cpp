// generateXml, which writes each document to an output of its own, and csvToXml's mapped layout.
#include "jobs/formula_settings.h"
#include "jobs/schema/mapping_settings.h"
#include "jobs/schema_settings.h"
#include "to_xml/mapped/run/generator.h"

namespace rowtree {
namespace {

class GenerateXml final : public Job {
 public:
  GenerateXml(const Value& options, Ports& ports, mapped::Destination destination)
      : mapping_(read_mapping(options, ports)),
        schemas_(open_schemas(options, ports)),
        formulas_(read_formula_settings(options), ports.host),
        tables_(open_tables(options, ports)),
        generator_(mapping_, schemas_, formulas_, tables_, destination, ports.host, ports.budget, ports.diagnostics()) {
    // A wrong root is reported even for an empty table.
    if (mapping_.has_schema) schemas_.root(mapping_.root);
  }

  [[nodiscard]] int passes() const override { return tables_[0].reader->passes() + 1; }
  Status run() override { return generator_.run(); }

 private:
  mapped::Mapping mapping_;
  xsd::SchemaSet schemas_;
  formula::Environment formulas_;
  mapped::Tables tables_;
  mapped::Generator generator_;
};

const JobKind kDocuments{"generate-xml", [](const Value& options, Ports& ports) -> std::unique_ptr<Job> {
                           return std::make_unique<GenerateXml>(options, ports,
                                                                mapped::Destination{.named = &ports.outputs});
                         }};
const JobKind kLayout{"csv-to-schema", [](const Value& options, Ports& ports) -> std::unique_ptr<Job> {
                        return std::make_unique<GenerateXml>(options, ports,
                                                             mapped::Destination{.only = &ports.output});
                      }};

}  // namespace
}  // namespace rowtree
