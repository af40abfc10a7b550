// csvToXml's cells layout.
// Speed: warm
#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "base/invalid_rows.h"
#include "csv/reader.h"
#include "jobs/job.h"
#include "jobs/table_job.h"
#include "to_xml/cells/writer.h"

namespace rowtree {
namespace {

class CsvToCells final : public Job {
 public:
  explicit CsvToCells(Context& context)
      : context_(context),
        writer_(context),
        invalid_rows_(context.options, context.report),
        drops_empty_rows_(!context.options["keepEmptyRows"].boolean(true)) {}

  void begin_file() override {
    writer_.mark();
    reader_.emplace(context_);
    header_rows_left_ = context_.options["headerRows"].integer();
    is_open_ = false;
  }
  void undo_file() override { writer_.go_back(); }
  void write_failed_file() override {
    context_.report.counts.rows_written = 0;
    writer_.open_file();
    writer_.close_file();
  }
  void end_sweep() override { writer_.close_document(); }

  Step run() override {
    while (!context_.should_pause()) {
      const csv::Read read = reader_->next();
      if (read == csv::Read::need_input) return Step::need_input;
      // Not before the first row, so that an input which fails at once leaves no output.
      if (!std::exchange(is_open_, true)) writer_.open_file();
      if (read == csv::Read::end) {
        writer_.close_file();
        return Step::done;
      }
      take(reader_->row());
    }
    return Step::paused;
  }

 private:
  void take(const csv::Row& row) {
    if (header_rows_left_ > 0) {
      if (!row.is_empty()) --header_rows_left_;
      return;
    }
    if (drops_empty_rows_ && row.is_empty()) return;
    ++context_.report.counts.rows_read;
    if (row.malformed_cell > 0) return csv::reject_malformed(row, invalid_rows_);
    writer_.write_row(row.cells, row.text.size());
  }

  Context& context_;
  std::optional<csv::Reader> reader_;
  xml::CellsWriter writer_;
  InvalidRows invalid_rows_;
  std::int64_t header_rows_left_ = 0;
  bool drops_empty_rows_;
  bool is_open_ = false;
};

/// For options that need the file read as a table: each row is then a record's fields.
class TableToCells final : public TableJob {
 public:
  explicit TableToCells(Context& context) : TableJob(context, {}), writer_(context) {}

  void begin_file() override {
    writer_.mark();
    TableJob::begin_file();
  }
  void undo_file() override { writer_.go_back(); }
  void write_failed_file() override {
    context().report.counts.rows_written = 0;
    writer_.open_file();
    writer_.close_file();
  }
  void end_sweep() override { writer_.close_document(); }

 private:
  void begin() override {
    writer_.open_file();
    if (reader().heading_line() == 0 || !context().options["headerRows"].is_null()) return;
    const table::RecordType& type = reader().types().front();
    std::vector<Buffer> names;
    std::vector<PaddedView> cells;
    std::size_t bytes = 0;
    for (std::size_t i = 0; i < type.imported; ++i) {
      bytes += cells.emplace_back(names.emplace_back(type.fields[i].name).view()).size();
    }
    writer_.write_row(cells, bytes);
  }

  void write(const table::Record& record) override {
    writer_.write_row(allows_empty_ ? record.values : record.values.first(record.filled), record.most_bytes);
  }

  void finish() override { writer_.close_file(); }

  xml::CellsWriter writer_;
  bool allows_empty_ = context().options["allowEmpty"].boolean();
};

std::unique_ptr<Job> make_cells_job(const Value& options, Ports& ports) {
  return options["readsTable"].boolean() ? make_job<TableToCells>(options, ports)
                                         : make_job<CsvToCells>(options, ports);
}

const JobKind kKind{"csv-to-cells", make_cells_job};

}  // namespace
}  // namespace rowtree
