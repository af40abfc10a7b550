// generate: tables as XML in the shape of a mapping. Each of several documents is an output of its own.
#include "jobs/formula_settings.h"
#include "jobs/schema/mapping_settings.h"
#include "jobs/schema_settings.h"
#include "to_xml/mapped/run/generator.h"

namespace rowtree {
namespace {

mapped::Destination destination_of(const Value& options, Ports& ports) {
  if (options["takesSeveral"].boolean()) return {.named = &ports.outputs};
  return {.only = &ports.output};
}

std::vector<std::string> sheets_of(const Value& options) {
  // The main table is the one that a workbook is taken for anyway.
  std::vector<std::string> sheets(1);
  for (const Value& table : options["tables"].items()) {
    if (table["rowElement"].is_null()) continue;
    sheets.emplace_back(table["sheet"].kind() == Value::Kind::text ? table["sheet"].text() : "");
  }
  return sheets;
}

class GenerateXml final : public Job {
 public:
  GenerateXml(const Value& options, Ports& ports)
      : current_(&ports.current),
        sheets_(sheets_of(options)),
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
      if (error.position.line > 0 && error.file.empty() && error.subject.empty()) name_sheet(error);
      throw;
    }
  }

 private:
  /// Where several tables are sheets of one workbook, its name and a row do not say where the fault is.
  void name_sheet(Error& error) const {
    for (std::size_t table = 0; table < sheets_.size(); ++table) {
      if (tables_[table].input == *current_ && !sheets_[table].empty())
        error.cause = concat({"in the sheet ", excerpt(sheets_[table]), ", ", error.cause});
    }
  }

  Input* const* current_;
  /// By table. Empty for one that is not a sheet with a name.
  std::vector<std::string> sheets_;
  mapped::Mapping mapping_;
  xsd::SchemaSet schemas_;
  formula::Environment formulas_;
  mapped::Tables tables_;
  mapped::Generator generator_;
};

const JobKind kKind{"generate", make_job<GenerateXml>};

}  // namespace
}  // namespace rowtree
