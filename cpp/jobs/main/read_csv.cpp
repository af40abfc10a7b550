// readCsv and inspectCsv: a table's records as frames for JavaScript, or as JSON Lines.
// Speed: warm
#include <cstdint>

#include "jobs/table_job.h"
#include "objects/frame_writer.h"
#include "objects/json_lines_writer.h"
#include "table/describe.h"

namespace rowtree {
namespace {

/// The first chunk describes the record types in JSON, and each later one holds frames. With `previewRows` it inspects.
class ReadFrames final : public TableJob {
 public:
  explicit ReadFrames(Context& context)
      : TableJob(context, {.doubles = true, .inspection = context.options.has("previewRows")}),
        top_records_left_(context.options["previewRows"].integer(INT64_MAX)),
        frames_(context.output, context.limits) {}

 private:
  void begin() override {
    types_ = reader().types().data();
    frames_.begin(shape());
    table::describe(reader(), context().output);
  }

  void write(const table::Record& record) override {
    const table::RecordType& type = types_[record.type];
    if (type.depth == 0 && top_records_left_-- == 0) {
      stop();
      return;
    }
    ++context().report.counts.rows_written;
    frames_.write(record);
  }

  void flush() override { frames_.flush(); }

  const table::RecordType* types_ = nullptr;
  std::int64_t top_records_left_;
  objects::FrameWriter frames_;
};

class ReadJsonLines final : public TableJob {
 public:
  explicit ReadJsonLines(Context& context)
      : TableJob(context, {.doubles = true}), lines_(context.output, context.limits) {}

 private:
  void begin() override { lines_.begin(shape()); }

  void write(const table::Record& record) override {
    ++context().report.counts.rows_written;
    lines_.write(record);
  }

  void finish() override { lines_.finish(); }

  objects::JsonLinesWriter lines_;
};

const JobKind kFrames{"read-csv-frames", make_job<ReadFrames>};
const JobKind kJsonLines{"read-csv", make_job<ReadJsonLines>};

}  // namespace
}  // namespace rowtree
