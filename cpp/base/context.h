// Everything that one job works with.
#pragma once

#include <cstddef>
#include <string_view>
#include <utility>

#include "base/buffer.h"
#include "base/host.h"
#include "base/input.h"
#include "base/limits.h"
#include "base/report.h"
#include "base/value.h"

namespace rowtree {

/// A job pauses once this much output waits. Smaller chunks mean more steps, and V8 then spends more on
/// optimising the driver than they save in the processor's cache.
inline constexpr std::size_t kOutputChunkBytes = std::size_t{1} << 20;

struct Context {
  Context(Value job_options, Host& job_host)
      : options(std::move(job_options)), limits(Limits::from(options)), host(job_host) {}

  /// Checked between records: the driver should take the output and the events.
  [[nodiscard]] bool should_pause() const { return output.size() + report.events().size() >= kOutputChunkBytes; }

  /// The input's file name.
  [[nodiscard]] std::string_view input_name() const { return options["inputName"].text(); }
  /// The input's URL without its secrets, else its file name.
  [[nodiscard]] std::string_view input_origin() const { return options["inputOrigin"].text(input_name()); }

  /// Validated by the package, under their public names.
  const Value options;
  const Limits limits;
  Host& host;
  Input input;
  /// Emptied by the driver whenever the job returns, so it holds only what is final.
  Buffer output;
  Report report;
};

}  // namespace rowtree
