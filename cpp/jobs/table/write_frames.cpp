// Any table as row frames, for the module that writes workbooks.
#include "formats/objects/row_frame_sink.h"
#include "jobs/table_job.h"

namespace rowtree {
namespace {

class WriteFrames final : public TableJob {
 public:
  WriteFrames(const Value& options, Ports& ports) : TableJob(options, ports), frames_(ports.output) {}

 private:
  table::RowSink& sink() override { return frames_; }

  objects::RowFrameSink frames_;
};

const JobKind kKind{"write-frames", make_job<WriteFrames>};

}  // namespace
}  // namespace rowtree
