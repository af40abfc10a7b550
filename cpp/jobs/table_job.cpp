// Speed: warm
#include "jobs/table_job.h"

#include <utility>

namespace rowtree {
namespace {

Status write_records(table::Reader& reader, table::RowSink& sink, Ports& ports) {
  const table::Record& record = reader.record();
  // Each call of a virtual function shows in the cells layout, and a small record in a roomy output leaves nothing.
  for (bool may_be_behind = true; (!may_be_behind || sink.catch_up()) && !ports.should_pause();) {
    may_be_behind = true;
    switch (reader.next()) {
      case Status::row:
        sink.write(record);
        ++ports.report.counts.rows_written;
        may_be_behind = record.most_bytes >= kOutputChunkBytes || ports.should_pause();
        break;
      case Status::dropped:
        break;
      case Status::shape:
        sink.begin(reader.shape());
        break;
      case Status::end:
        sink.finish();
        return Status::end;
      case Status::need_input:
        return Status::need_input;
      case Status::paused:
        return Status::paused;
      case Status::rewind:
        return Status::rewind;
    }
  }
  return Status::paused;
}

}  // namespace

Status write_table(table::Reader& reader, table::RowSink& sink, Ports& ports) {
  try {
    const Status step = write_records(reader, sink, ports);
    sink.flush();
    return step;
  } catch (const Error&) {
    // The records before a fault come out wherever the chunks were cut.
    sink.flush();
    throw;
  }
}

void TableJob::begin_file() {
  reader_.reset();
  table::Settings settings = read_table_settings(*options_, *ports_);
  adjust(settings);
  reader_ = open_table(*options_, *ports_, std::move(settings));
}

}  // namespace rowtree
