#include "jobs/job.h"

#include <utility>

#include "base/error.h"

namespace rowtree {
namespace {

constinit const JobKind* latest_kind = nullptr;

}  // namespace

JobKind::JobKind(const char* name, Factory factory) noexcept
    : name_(name), factory_(factory), previous_(std::exchange(latest_kind, this)) {}

std::unique_ptr<Job> JobKind::create(std::string_view name, Context& context) {
  for (const JobKind* kind = latest_kind; kind != nullptr; kind = kind->previous_) {
    if (name == kind->name_) return kind->factory_(context);
  }
  fail("WASM_LOAD", {},
       {"this module lacks the job ", excerpt(name),
        "; give init rowtree.wasm as `wasm`, and rowtree-schema.wasm as `schemaWasm`"});
}

}  // namespace rowtree
