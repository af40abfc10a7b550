// A job wires a reader to a writer. It runs until its input is used or its output is full, and resumes.
//
// The driver calls it in this order, for one file as for many (js/engine/driver.ts):
//   for each sweep: begin_sweep; for each file: begin_file, run until it is done; end_sweep
#pragma once

#include <cstdint>
#include <memory>
#include <string_view>

#include "base/ports.h"
#include "base/value.h"
#include "pipeline/status.h"

namespace rowtree {

/// Each of its functions may throw `Error`.
class Job {
 public:
  Job() = default;
  Job(const Job&) = delete;
  Job& operator=(const Job&) = delete;
  virtual ~Job() = default;

  /// How often it goes through all its files. Only the last sweep writes: an earlier one finds the columns, say.
  [[nodiscard]] virtual int sweeps() const { return 1; }
  /// An earlier sweep in which a file failed is begun again without that file, and must forget what it had found.
  virtual void begin_sweep(int /*sweep*/) {}
  /// The main input is now this file, from its start. The first file's `source` is known to the constructor too.
  virtual void begin_file() {}
  /// The most passes over this file in this sweep. Asked before the first, so that a stream is spooled only if need be.
  [[nodiscard]] virtual int passes() const { return 1; }
  virtual Status run() = 0;
  /// Among several files, all that was written since `begin_file` is dropped, and the job must go back to where it was
  /// then: the file has failed, or it was only tried and comes again.
  virtual void undo_file() {}
  /// Follows `undo_file` for a file that failed, to write what stands for it.
  virtual void write_failed_file() {}
  virtual void end_sweep() {}
};

/// Each job's file names its job with one constant: `const JobKind kKind{"split-xml", make_job<SplitXml>};`
class JobKind {
 public:
  /// The options were validated by the package, have their public names, and outlive the job.
  using Factory = std::unique_ptr<Job> (*)(const Value& options, Ports& ports);

  JobKind(const char* name, Factory factory) noexcept;
  static std::unique_ptr<Job> create(std::string_view name, const Value& options, Ports& ports);

 private:
  const char* name_;
  Factory factory_;
  const JobKind* previous_;
};

template <class Kind>
std::unique_ptr<Job> make_job(const Value& options, Ports& ports) {
  return std::make_unique<Kind>(options, ports);
}

}  // namespace rowtree
