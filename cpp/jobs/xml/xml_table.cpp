// Speed: warm
#include "jobs/xml/xml_table.h"

#include "jobs/csv_writer_settings.h"

namespace rowtree {

void XmlTable::begin_file() {
  has_begun_in_this_file_ = has_ended_ = false;
  rows_before_file_ = rows_written_;
  open_rows();
}

[[gnu::cold]] void XmlTable::open_rows() {
  if (sink_) return;
  table::Shape shape{.types = std::vector<table::RecordType>(1), .has_headings = true};
  table::RecordType& type = shape.types.front();
  for (const std::string& heading : parts_.pass->headings(parts_.number))
    type.fields.push_back({.name = heading, .heading = heading, .column = type.fields.size()});
  type.imported = type.width = type.fields.size();
  begin_sink(shape);
}

void XmlTable::undo_file() {
  flush();
  rows_written_ = rows_before_file_;
  if (has_begun_in_this_file_) sink_.reset();
}

[[gnu::cold]] std::unique_ptr<table::RowSink> XmlTable::make_sink() {
  return std::make_unique<csv::Writer>(out(), csv_writer_settings(*parts_.options), parts_.ports->report.counts);
}

[[gnu::cold, gnu::noinline]] void XmlTable::begin_sink(const table::Shape& shape) {
  sink_ = make_sink();
  has_begun_in_this_file_ = true;
  shape_ = shape;
  sink_->begin(shape_);
}

Status XmlTable::write() {
  const Status next = write_rows();
  has_ended_ = next == Status::end;
  if (has_ended_) sink_->finish();
  return next;
}

Status XmlTable::write_rows() {
  flatten::TablePass& pass = *parts_.pass;
  table::Row row;
  while (!is_full()) {
    const Status read = pass.peek();
    if (read != Status::row) return read;
    if (pass.table() != parts_.number) return Status::dropped;
    pass.take(row);
    sink_->write({.values = row.cells, .filled = row.cells.size(), .most_bytes = row.most_bytes, .row = &row});
    ++rows_written_;
  }
  return Status::paused;
}

}  // namespace rowtree
