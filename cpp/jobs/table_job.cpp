// Speed: warm
#include "jobs/table_job.h"

#include "base/error.h"

namespace rowtree {

Step TableJob::run() {
  try {
    const Step step = write_records();
    flush();
    return step;
  } catch (const Error&) {
    // The records before a fault come out wherever the chunks were cut.
    flush();
    throw;
  }
}

Step TableJob::write_records() {
  const table::Record& record = reader_->record();
  while (!is_stopped_) {
    switch (reader_->next()) {
      case table::Next::record:
        write(record);
        if (context_.should_pause()) return Step::paused;
        break;
      case table::Next::shape:
        shape_ = {{reader_->types().begin(), reader_->types().end()}, reader_->heading_line() != 0};
        begin();
        return Step::paused;
      case table::Next::end:
        finish();
        return Step::done;
      case table::Next::need_input:
        return Step::need_input;
      case table::Next::paused:
        return Step::paused;
      case table::Next::rewind:
        return Step::rewind;
    }
  }
  return Step::done;
}

}  // namespace rowtree
