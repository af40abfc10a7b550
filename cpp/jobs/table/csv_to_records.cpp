// csvToXml's records layout.
#include "jobs/document_job.h"
#include "jobs/xml_settings.h"
#include "to_xml/records/writer.h"

namespace rowtree {
namespace {

records::Settings settings_of(const Value& options) {
  records::Settings settings{.root_name = options["rootName"].text(),
                             .namespaces = root_namespaces(options),
                             .allows_empty = options["allowEmpty"].boolean()};
  if (const Value& name = options["recordName"]; !name.is_null()) settings.record_name = name.text();
  const Value& columns = options["columns"];
  for (std::size_t i = 0; i < columns.items().size(); ++i) {
    const Value& item = columns.items()[i];
    const bool is_map = columns.kind() == Value::Kind::object;
    settings.columns.push_back({is_map ? columns.keys()[i] : item["heading"].text(), item.text(item["path"].text()),
                                item["recordType"].text(), item["holds"].text() == "flag"});
  }
  for (const Value& path : options["cdata"].items()) settings.cdata.push_back(path.text());
  return settings;
}

class CsvToRecords final : public DocumentJob {
 public:
  CsvToRecords(const Value& options, Ports& ports)
      : DocumentJob(options, ports),
        writer_({ports.output, xml_formatting(options), ports.report.counts.characters_removed}, settings_of(options),
                ports.limits, ports.diagnostics()) {}

 private:
  DocumentSink& sink() override { return writer_; }

  records::RecordsWriter writer_;
};

const JobKind kKind{"csv-to-records", make_job<CsvToRecords>};

}  // namespace
}  // namespace rowtree
