// The ports with the untyped options, for components that do not take typed settings yet.
#pragma once

#include <string_view>
#include <utility>

#include "base/ports.h"
#include "base/value.h"

namespace rowtree {

struct Context : Ports {
  Context(Value job_options, Host& job_host)
      : Ports(Limits::from(job_options), job_host), options(std::move(job_options)) {}

  [[nodiscard]] std::string_view input_name() const { return input.source().file; }
  [[nodiscard]] std::string_view input_origin() const { return input.source().origin; }

  const Value options;
};

}  // namespace rowtree
