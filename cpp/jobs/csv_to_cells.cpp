// csvToXml's cells layout.
#include <cstdint>

#include "base/invalid_rows.h"
#include "csv/reader.h"
#include "jobs/job.h"
#include "xml/cells_writer.h"

namespace rowtree {
namespace {

class CsvToCells final : public Job {
 public:
  explicit CsvToCells(Context& context)
      : context_(context),
        reader_(context),
        writer_(context),
        invalid_rows_(context.options, context.report),
        header_rows_left_(context.options["headerRows"].integer()) {}

  Step run() override {
    while (!context_.should_pause()) {
      const csv::Read read = reader_.next();
      if (read == csv::Read::need_input) return Step::need_input;
      // Not before the first row, so that an input which fails at once leaves no output.
      if (!std::exchange(is_open_, true)) writer_.open_file();
      if (read == csv::Read::end) {
        writer_.close_file();
        return Step::done;
      }
      take(reader_.row());
    }
    return Step::paused;
  }

 private:
  void take(const csv::Row& row) {
    if (header_rows_left_ > 0) {
      if (!row.is_empty()) --header_rows_left_;
      return;
    }
    ++context_.report.counts.rows_read;
    if (row.malformed_cell > 0) return csv::reject_malformed(row, invalid_rows_);
    writer_.write_row(row.cells, row.text.size());
  }

  Context& context_;
  csv::Reader reader_;
  xml::CellsWriter writer_;
  InvalidRows invalid_rows_;
  std::int64_t header_rows_left_;
  bool is_open_ = false;
};

const JobKind kKind{"csv-to-cells", make_job<CsvToCells>};

}  // namespace
}  // namespace rowtree
