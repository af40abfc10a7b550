// Row frames, from a job of another module, as the parts of a workbook.
#include <string>

#include "base/ports.h"
#include "formats/objects/row_frames.h"
#include "formats/xlsx/workbook_writer.h"
#include "jobs/job.h"

namespace rowtree {
namespace {

class WriteWorkbook final : public Job {
 public:
  WriteWorkbook(const Value& options, Ports& ports)
      : ports_(&ports),
        frames_(ports.input, ports.limits),
        writer_(ports.outputs, ports.diagnostics()),
        table_name_(options["sheetName"].text()) {}

  Status run() override {
    using objects::Frame;
    while (!ports_->should_pause_outputs()) {
      const Frame frame = frames_.next(row_);
      if (frame == Frame::need_input) return Status::need_input;
      if (frame == Frame::table) table_name_ = row_.cells.front();
      if (frame == Frame::headings || (frame != Frame::table && !has_table_)) {
        writer_.begin_table(table_name_, frame == Frame::headings ? row_.cells : row_.cells.first(0));
        has_table_ = true;
      }
      if (frame == Frame::row) writer_.write(row_);
      if (frame != Frame::end) continue;
      writer_.finish();
      return Status::end;
    }
    return Status::paused;
  }

 private:
  Ports* ports_;
  objects::RowFrameReader frames_;
  xlsx::WorkbookWriter writer_;
  table::Row row_;
  std::string table_name_;
  bool has_table_ = false;
};

const JobKind kKind{"write-workbook", make_job<WriteWorkbook>};

}  // namespace
}  // namespace rowtree
