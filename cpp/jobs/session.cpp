#include "jobs/session.h"

#include <new>
#include <stdexcept>
#include <utility>

namespace rowtree {
namespace {

Error out_of_memory() {
  return {.code = "LIMIT_MEMORY",
          .message = "the job ran out of memory; a lower `maxBufferedBytes` or `maxRecordBytes` names the cause",
          .position = {},
          .file = {}};
}

}  // namespace

template <class Action>
void Session::attempt(Action action) {
  if (error_) return;
  try {
    action();
  } catch (Error& error) {
    error_ = std::move(error);
  } catch (const std::bad_alloc&) {
    job_.reset();
    error_ = out_of_memory();
  } catch (const std::length_error&) {
    job_.reset();
    error_ = out_of_memory();
  }
}

Session::Session(std::string_view job_name, Value options, Host& host) : context_(std::move(options), host) {
  attempt([&] { job_ = JobKind::create(job_name, context_); });
}

char* Session::reserve_input(std::size_t count) {
  char* room = nullptr;
  attempt([&] { room = context_.input.reserve(count); });
  return room;
}

Step Session::run() {
  // What a job's constructor wrote goes out with its first step.
  if (std::exchange(has_run_, true)) {
    context_.output.clear();
    context_.report.events().clear();
  }
  Step step = Step::done;
  attempt([&] {
    const Step next = job_->run();
    if (next == Step::need_input && context_.input.is_broken()) context_.input.fail_bad_byte({});
    if (next == Step::rewind) {
      context_.input = Input();
      context_.report.counts = {};
    }
    step = next;
  });
  return step;
}

}  // namespace rowtree
