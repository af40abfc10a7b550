// readCsv and inspectCsv: a table's records as frames for JavaScript, or as JSON Lines.
// Speed: warm
#include <cstdint>
#include <optional>

#include "jobs/table_job.h"
#include "objects/frame_writer.h"
#include "objects/json_writer.h"
#include "objects/tree_size.h"
#include "table/describe.h"

namespace rowtree {
namespace {

/// The first chunk describes the record types in JSON, and each later one holds frames. With `previewRows` it inspects.
class ReadFrames final : public TableJob {
 public:
  explicit ReadFrames(Context& context)
      : TableJob(context, {.doubles = true, .inspection = context.options.has("previewRows")}),
        top_records_left_(context.options["previewRows"].integer(INT64_MAX)),
        frames_(context.output),
        tree_size_(context.limits) {}

 private:
  void begin() override {
    types_ = reader().types().data();
    table::describe(reader(), context().output);
  }

  void write(const table::Record& record) override {
    const table::RecordType& type = types_[record.type];
    if (type.depth == 0 && top_records_left_-- == 0) {
      stop();
      return;
    }
    ++context().report.counts.rows_written;
    tree_size_.add(type, record, frames_.add(type, record));
  }

  void flush() override { frames_.flush(); }

  const table::RecordType* types_ = nullptr;
  std::int64_t top_records_left_;
  records::FrameWriter frames_;
  records::TreeSize tree_size_;
};

class ReadJsonLines final : public TableJob {
 public:
  explicit ReadJsonLines(Context& context) : TableJob(context, {.doubles = true}), tree_size_(context.limits) {}

 private:
  void begin() override { lines_.emplace(reader().types(), context().output); }

  void write(const table::Record& record) override {
    ++context().report.counts.rows_written;
    tree_size_.add(reader().types()[record.type], record, lines_->add(record));
  }

  void finish() override { lines_->finish(); }

  std::optional<records::JsonWriter> lines_;
  records::TreeSize tree_size_;
};

const JobKind kFrames{"read-csv-frames", make_job<ReadFrames>};
const JobKind kJsonLines{"read-csv", make_job<ReadJsonLines>};

}  // namespace
}  // namespace rowtree
