#include "jobs/session.h"

#include <algorithm>
#include <limits>
#include <new>
#include <stdexcept>
#include <utility>

namespace rowtree {
namespace {

Limits read_limits(const Value& options) {
  const auto read = [&options](const char* name, std::size_t& limit) {
    // No buffer is larger, and a greater number would wrap in wasm's 32-bit sizes.
    constexpr std::int64_t kHighest = std::numeric_limits<std::int32_t>::max();
    if (const Value& option = options[name]; !option.is_null())
      limit = static_cast<std::size_t>(std::min(option.integer(), kHighest));
  };
  Limits limits;
  read("maxRecordBytes", limits.max_record_bytes);
  read("maxColumns", limits.max_columns);
  read("maxDepth", limits.max_depth);
  read("maxAttributes", limits.max_attributes);
  read("maxBufferedBytes", limits.max_buffered_bytes);
  return limits;
}

Error out_of_memory() {
  constexpr std::string_view kEffect = "can be lowered to find the cause";
  return make_error("LIMIT_MEMORY", {}, {"the job ran out of memory"},
                    {Remedy("maxRecordBytes", kEffect), Remedy("maxBufferedBytes", kEffect)});
}

}  // namespace

template <class Action>
void Session::attempt(Action action) {
  if (std::exchange(is_taken_, false)) {
    drop_output();
    ports_.report.events().clear();
  }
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

Session::Session(std::shared_ptr<const Value> options, Host& host)
    : options_(std::move(options)), ports_(read_limits(*options_), host) {}

void Session::add_input(std::string name, Source source) {
  ports_.other_inputs.emplace_back(std::move(name), std::make_unique<Input>()).second->restart(std::move(source));
}

void Session::start(std::string_view job_name, Source first) {
  ports_.input.restart(std::move(first));
  attempt([&] { job_ = JobKind::create(job_name, *options_, ports_); });
}

void Session::begin_sweep(int sweep) {
  attempt([&] { job_->begin_sweep(sweep); });
  detected_for_all_ = ports_.report.detected;
}

void Session::begin_file(Source source) {
  ports_.input.restart(std::move(source));
  // What the constructor counted belongs to the first file.
  if (std::exchange(has_begun_file_, true)) ports_.report.begin_file();
  ports_.report.detected = detected_for_all_;
  attempt([&] { job_->begin_file(); });
}

Status Session::run() {
  Status step = Status::end;
  attempt([&] {
    ports_.current = &ports_.input;
    ports_.packages.awaited = nullptr;
    const Status next = job_->run();
    Input& input = next == Status::need_input ? awaited() : *ports_.current;
    if (next == Status::need_input && input.is_broken()) input.fail_bad_byte({});
    if (next == Status::rewind) input.restart(input.source());
    if (next == Status::rewind && &input == &ports_.input) ports_.report.counts = {};
    step = next;
  });
  return step;
}

void Session::undo_file(bool has_failed) {
  if (job_) error_.reset();
  attempt([&] {
    job_->undo_file();
    ports_.outputs.collect();
    drop_output();
    if (has_failed) job_->write_failed_file();
  });
}

void Session::end_sweep() {
  attempt([&] { job_->end_sweep(); });
}

std::size_t Session::current_input() const {
  std::size_t number = ports_.other_inputs.size();
  while (number > 0 && ports_.other_inputs[number - 1].second.get() != ports_.current) --number;
  return number;
}

char* Session::reserve_input(std::size_t count) {
  char* room = nullptr;
  attempt([&] { room = awaited().reserve(count); });
  return room;
}

void Session::take() {
  attempt([&] { ports_.outputs.collect(); });
  is_taken_ = true;
}

std::string_view Session::output() const { return pieces().empty() ? ports_.output.view() : ports_.outputs.bytes(); }

void Session::drop_output() {
  ports_.output.clear();
  ports_.outputs.clear();
}

}  // namespace rowtree
