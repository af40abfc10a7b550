// A job whose files all go into one XML document.
#pragma once

#include "jobs/table_job.h"
#include "to_xml/document_sink.h"

namespace rowtree {

class DocumentJob : public TableJob {
 public:
  void begin_file() override {
    sink().begin_file();
    TableJob::begin_file();
  }
  void undo_file() override { sink().undo_file(); }
  void write_failed_file() override { sink().write_failed_file(); }
  void end_sweep() override { sink().close_document(); }

 protected:
  using TableJob::TableJob;

 private:
  DocumentSink& sink() override = 0;
};

}  // namespace rowtree
