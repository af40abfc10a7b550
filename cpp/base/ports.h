// What connects a job to the driver. Only a job sees all of it: each component is handed the parts that it needs.
#pragma once

#include <memory>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "base/budget.h"
#include "base/buffer.h"
#include "base/diagnostics.h"
#include "base/host.h"
#include "base/input.h"
#include "base/limits.h"
#include "base/outputs.h"
#include "base/parts.h"
#include "base/report.h"

namespace rowtree {

struct Ports {
  Ports(const Limits& job_limits, Host& job_host) : limits(job_limits), host(job_host) {}

  /// An input beside the main one, by the name that the package gave it. Null if it gave none.
  [[nodiscard]] Input* other_input(std::string_view name) const {
    for (const auto& [its_name, other] : other_inputs) {
      if (its_name == name) return other.get();
    }
    return nullptr;
  }
  /// Of the `current` input.
  [[nodiscard]] Diagnostics diagnostics() {
    return Diagnostics(report, current == &input ? nullptr : &current->source().file);
  }
  /// Checked between records: the driver should take the output and the events.
  [[nodiscard]] bool should_pause() const { return output.size() + report.events().size() >= kOutputChunkBytes; }
  /// The same for a job that writes to `outputs`.
  [[nodiscard]] bool should_pause_outputs() const {
    return outputs.size() + report.events().size() >= kOutputChunkBytes;
  }

  const Limits limits;
  Host& host;
  Budget budget{limits.max_buffered_bytes};
  /// The main input: of several files, the current one.
  Input input;
  std::vector<std::pair<std::string, std::unique_ptr<Input>>> other_inputs;
  /// The input that `Status::need_input` or `Status::rewind` is about, and that an error is blamed on. Set it before
  /// reading another: each step begins with the main one.
  Input* current = &input;
  /// Emptied by the driver whenever the job returns, so it holds only what is final.
  Buffer output;
  /// A job writes either to `output` or to these.
  Outputs outputs;
  Report report;
  Packages packages;
};

}  // namespace rowtree
