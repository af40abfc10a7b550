// A job wires a reader to a writer. It runs until its input is used or its output is full, and resumes.
#pragma once

#include <cstdint>
#include <memory>
#include <string_view>

#include "base/context.h"

namespace rowtree {

/// Why `Job::run` returned.
enum class Step : std::uint8_t {
  need_input,
  /// Run again once the output and events are taken.
  paused,
  /// Feed the input again from its start. A pass may stop early, as one that only samples does.
  rewind,
  /// The rest of the input, if any, is not read.
  done,
};

class Job {
 public:
  Job() = default;
  Job(const Job&) = delete;
  Job& operator=(const Job&) = delete;
  virtual ~Job() = default;

  /// The most passes that the job may make. Asked before the first, so that a stream is spooled only if need be.
  [[nodiscard]] virtual int passes() const { return 1; }
  /// Throws `Error`.
  virtual Step run() = 0;
};

/// Each job's file names its job with one constant: `const JobKind kKind{"split-xml", make_job<SplitXml>};`
class JobKind {
 public:
  using Factory = std::unique_ptr<Job> (*)(Context&);

  JobKind(const char* name, Factory factory) noexcept;
  static std::unique_ptr<Job> create(std::string_view name, Context& context);

 private:
  const char* name_;
  Factory factory_;
  const JobKind* previous_;
};

template <class Kind>
std::unique_ptr<Job> make_job(Context& context) {
  return std::make_unique<Kind>(context);
}

}  // namespace rowtree
