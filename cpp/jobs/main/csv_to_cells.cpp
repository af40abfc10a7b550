// csvToXml's cells layout.
// Speed: warm
#include <cstddef>
#include <cstdint>
#include <memory>

#include "base/invalid_rows.h"
#include "csv/reader.h"
#include "jobs/document_job.h"
#include "jobs/table_job.h"
#include "jobs/xml_settings.h"
#include "to_xml/cells/writer.h"

namespace rowtree {
namespace {

cells::CellsWriter make_writer(const Value& options, Ports& ports) {
  const cells::Settings settings{.formatting = xml_formatting(options),
                                 .allows_empty = options["allowEmpty"].boolean(),
                                 .writes_headings = options["headerRows"].is_null()};
  return {ports.output, settings, ports.input.source(), ports.report.counts};
}

class CsvToCells final : public DocumentJob<Job> {
 public:
  explicit CsvToCells(Context& context)
      : context_(context),
        writer_(make_writer(context.options, context)),
        invalid_rows_(context.options, context.report),
        drops_empty_rows_(!context.options["keepEmptyRows"].boolean(true)) {}

  void begin_file() override {
    DocumentJob::begin_file();
    reader_.emplace(context_);
    header_rows_left_ = context_.options["headerRows"].integer();
    is_open_ = false;
  }

  Step run() override {
    while (!context_.should_pause()) {
      const csv::Read read = reader_->next();
      if (read == csv::Read::need_input) return Step::need_input;
      // Not before the first row, so that an input which fails at once leaves no output.
      if (!std::exchange(is_open_, true)) writer_.begin({});
      if (read == csv::Read::end) {
        writer_.finish();
        return Step::done;
      }
      take(reader_->row());
    }
    return Step::paused;
  }

 private:
  DocumentSink& document() override { return writer_; }

  void take(const csv::Row& row) {
    if (header_rows_left_ > 0) {
      if (!row.is_empty()) --header_rows_left_;
      return;
    }
    if (drops_empty_rows_ && row.is_empty()) return;
    ++context_.report.counts.rows_read;
    if (row.malformed_cell > 0) return csv::reject_malformed(row, invalid_rows_);
    ++context_.report.counts.rows_written;
    writer_.write_row(row.cells, row.text.size());
  }

  Context& context_;
  std::optional<csv::Reader> reader_;
  cells::CellsWriter writer_;
  InvalidRows invalid_rows_;
  std::int64_t header_rows_left_ = 0;
  bool drops_empty_rows_;
  bool is_open_ = false;
};

/// For options that need the file read as a table: each row is then a record's fields.
class TableToCells final : public DocumentJob<TableJob> {
 public:
  explicit TableToCells(Context& context) : DocumentJob(context, {}), writer_(make_writer(context.options, context)) {}

 private:
  DocumentSink& document() override { return writer_; }
  void begin() override { writer_.begin(shape()); }
  void write(const table::Record& record) override {
    ++context().report.counts.rows_written;
    writer_.write(record);
  }
  void finish() override { writer_.finish(); }

  cells::CellsWriter writer_;
};

std::unique_ptr<Job> make_cells_job(const Value& options, Ports& ports) {
  return options["readsTable"].boolean() ? make_job<TableToCells>(options, ports)
                                         : make_job<CsvToCells>(options, ports);
}

const JobKind kKind{"csv-to-cells", make_cells_job};

}  // namespace
}  // namespace rowtree
