#include "jobs/job.h"

#include <utility>

#include "base/error.h"

namespace rowtree {
namespace {

constinit const JobKind* latest_kind = nullptr;

}  // namespace

JobKind::JobKind(const char* name, Factory factory) noexcept
    : name_(name), factory_(factory), previous_(std::exchange(latest_kind, this)) {}

std::unique_ptr<Job> JobKind::create(std::string_view name, const Value& options, Ports& ports) {
  for (const JobKind* kind = latest_kind; kind != nullptr; kind = kind->previous_) {
    if (name == kind->name_) return kind->factory_(options, ports);
  }
  fail("WASM_LOAD", {}, {"this module lacks the job ", excerpt(name), ", so init() was given it in place of another"});
}

}  // namespace rowtree
