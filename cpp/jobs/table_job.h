// The one loop that joins a table's reader to a sink, and the job that is nothing more.
#pragma once

#include <memory>

#include "jobs/job.h"
#include "jobs/table_settings.h"

namespace rowtree {

/// Hands on records until the job must return, and counts `rows_written`. `Status::end` follows the sink's `finish`.
Status write_table(table::Reader& reader, table::RowSink& sink, Ports& ports);

class TableJob : public Job {
 public:
  void begin_file() override;
  [[nodiscard]] int passes() const override { return reader_ ? reader_->passes() : 1; }
  Status run() override { return write_table(*reader_, sink(), *ports_); }

 protected:
  TableJob(const Value& options, Ports& ports) : options_(&options), ports_(&ports) {}

 private:
  virtual table::RowSink& sink() = 0;
  /// Sets what the job needs beyond the user's options.
  virtual void adjust(table::Settings& /*settings*/) const {}

  const Value* options_;
  Ports* ports_;
  std::unique_ptr<table::Reader> reader_;
};

}  // namespace rowtree
