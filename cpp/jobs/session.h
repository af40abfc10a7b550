// One job from start to end, as a driver sees it. No exception leaves it: after a failure, `error` is set and every
// call does nothing.
#pragma once

#include <cstddef>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "base/error.h"
#include "base/ports.h"
#include "jobs/job.h"

namespace rowtree {

class Session {
 public:
  Session(std::shared_ptr<const Value> options, Host& host);

  void add_input(std::string name, Source source);
  /// Makes the job. `first` describes its first file.
  void start(std::string_view job_name, Source first);

  // These mirror `Job`.
  [[nodiscard]] int sweeps() const { return job_ ? job_->sweeps() : 1; }
  void begin_sweep(int sweep);
  void begin_file(Source source);
  [[nodiscard]] int passes() const { return job_ ? job_->passes() : 1; }
  /// After a failure it gives `Status::end`.
  Status run();
  /// Clears the error, unless the job is lost.
  void undo_file(bool has_failed);
  void end_sweep();

  /// The input that the last step or the error is about: 0 for the main one, and from 1 as they were added.
  [[nodiscard]] std::size_t current_input() const;
  /// The part of that input which the last step needs, if it is a package.
  [[nodiscard]] const Part* awaited_part() const { return ports_.packages.awaited; }
  [[nodiscard]] bool is_part_open(std::uint32_t serial) const { return ports_.packages.is_open(serial); }
  /// Room for its next chunk, or null when the session has failed.
  char* reserve_input(std::size_t count);
  void commit_input(std::size_t count) { awaited().commit(count); }
  void end_input() { awaited().end(); }

  // What the job has written. It stays until `take` says that the driver has it, and the job is called again.
  void take();
  [[nodiscard]] std::string_view output() const;
  [[nodiscard]] std::string_view pieces() const { return ports_.outputs.index(); }
  [[nodiscard]] std::string_view events() const { return ports_.report.events().view(); }
  [[nodiscard]] const Report& report() const { return ports_.report; }
  [[nodiscard]] const std::optional<Error>& error() const { return error_; }

 private:
  template <class Action>
  void attempt(Action action);
  void drop_output();
  Input& awaited() { return ports_.packages.awaited != nullptr ? ports_.packages.awaited->input() : *ports_.current; }

  std::shared_ptr<const Value> options_;
  Ports ports_;
  std::unique_ptr<Job> job_;
  std::optional<Error> error_;
  /// What holds for all files of the sweep.
  Value detected_for_all_;
  bool has_begun_file_ = false;
  bool is_taken_ = false;
};

}  // namespace rowtree
