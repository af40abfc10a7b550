// writeCsv: any table as CSV.
#include "formats/csv/writer.h"
#include "jobs/csv_writer_settings.h"
#include "jobs/table_job.h"

namespace rowtree {
namespace {

/// The options of writing are under `output`, since those of reading have the same names.
class WriteCsv final : public TableJob {
 public:
  WriteCsv(const Value& options, Ports& ports)
      : TableJob(options, ports), writer_(ports.output, csv_writer_settings(options["output"]), ports.report.counts) {}

 private:
  table::RowSink& sink() override { return writer_; }

  csv::Writer writer_;
};

const JobKind kKind{"write-csv", make_job<WriteCsv>};

}  // namespace
}  // namespace rowtree
