// The loop of every job that writes a table's records as they come.
#pragma once

#include <optional>

#include "base/context.h"
#include "jobs/job.h"
#include "table/reader.h"

namespace rowtree {

class TableJob : public Job {
 public:
  void begin_file() override { reader_.emplace(context_, needs_); }
  [[nodiscard]] int passes() const final { return reader_ ? reader_->passes() : 1; }
  Step run() final;

 protected:
  TableJob(Context& context, table::Needs needs) : context_(context), needs_(needs) {}

  [[nodiscard]] Context& context() const { return context_; }
  [[nodiscard]] const table::Reader& reader() const { return *reader_; }
  [[nodiscard]] const table::Shape& shape() const { return shape_; }
  /// Ends the job after the current call, without `finish`.
  void stop() { is_stopped_ = true; }

 private:
  /// The record types are known. The job pauses after this, so what it writes is a chunk of its own.
  virtual void begin() = 0;
  /// Counts `rows_written`.
  virtual void write(const table::Record& record) = 0;
  /// Called whenever the job returns or fails: moves to the output what is final.
  virtual void flush() {}
  virtual void finish() {}

  Step write_records();

  Context& context_;
  table::Needs needs_;
  std::optional<table::Reader> reader_;
  table::Shape shape_;
  bool is_stopped_ = false;
};

}  // namespace rowtree
