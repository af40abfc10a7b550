// generateXml, which writes each document to an output of its own, and csvToXml's mapped layout.
#include "jobs/schema/mapping_settings.h"
#include "jobs/schema_settings.h"
#include "to_xml/mapped/generator.h"

namespace rowtree {
namespace {

class GenerateXml final : public Job {
 public:
  GenerateXml(const Value& options, Ports& ports, mapped::Destination destination)
      : mapping_(read_mapping(options)),
        schemas_(open_schemas(options, ports)),
        table_(open_mapped_table(options, ports)),
        generator_(mapping_, schemas_, *table_, destination, ports.host, ports.budget, ports.diagnostics()) {
    // A wrong root is reported even for an empty table.
    schemas_.root(mapping_.root);
  }

  [[nodiscard]] int passes() const override { return table_->passes() + 1; }
  Step run() override { return step_for(generator_.run()); }

 private:
  mapped::Mapping mapping_;
  xsd::SchemaSet schemas_;
  std::unique_ptr<table::Reader> table_;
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
