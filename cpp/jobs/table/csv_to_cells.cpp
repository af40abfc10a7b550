// csvToXml's cells layout.
#include "jobs/document_job.h"
#include "jobs/xml_settings.h"
#include "to_xml/cells/writer.h"

namespace rowtree {
namespace {

class CsvToCells final : public DocumentJob {
 public:
  CsvToCells(const Value& options, Ports& ports)
      : DocumentJob(options, ports),
        keeps_empty_rows_(options["keepEmptyRows"].boolean(options["hierarchy"].is_null())),
        writer_(ports.output,
                {.formatting = xml_formatting(options),
                 .allows_empty = options["allowEmpty"].boolean(),
                 .writes_headings = options["headerRows"].is_null()},
                ports.input.source(), ports.report.counts) {}

 private:
  DocumentSink& sink() override { return writer_; }

  /// Rows are written as they are, unless an option needs the file read as a table.
  void adjust(table::Settings& settings) const override {
    settings.keeps_empty_rows = keeps_empty_rows_;
    settings.may_omit_fields = true;
  }

  bool keeps_empty_rows_;
  cells::CellsWriter writer_;
};

const JobKind kKind{"csv-to-cells", make_job<CsvToCells>};

}  // namespace
}  // namespace rowtree
