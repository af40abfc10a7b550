// One job from start to end, as a driver sees it. No exception leaves it.
#pragma once

#include <cstddef>
#include <memory>
#include <optional>
#include <string_view>

#include "base/context.h"
#include "base/error.h"
#include "jobs/job.h"

namespace rowtree {

class Session {
 public:
  Session(std::string_view job_name, Value options, Host& host);

  [[nodiscard]] int passes() const { return job_ ? job_->passes() : 1; }

  /// Room for the next chunk, or null when the session has failed.
  char* reserve_input(std::size_t count);
  void commit_input(std::size_t count) { context_.input.commit(count); }
  void end_input() { context_.input.end(); }

  /// Drops the last step's output and events, and runs on. After a failure it gives `Step::done`.
  Step run();

  [[nodiscard]] std::string_view output() const { return context_.output.view(); }
  [[nodiscard]] std::string_view events() const { return context_.report.events().view(); }
  [[nodiscard]] const Report& report() const { return context_.report; }
  [[nodiscard]] const std::optional<Error>& error() const { return error_; }

 private:
  template <class Action>
  void attempt(Action action);

  Context context_;
  std::unique_ptr<Job> job_;
  std::optional<Error> error_;
  bool has_run_ = false;
};

}  // namespace rowtree
