#pragma once

#include "jobs/job.h"
#include "to_xml/mapped/tables.h"

namespace rowtree {

/// It views `options`.
mapped::Mapping read_mapping(const Value& options, const Ports& ports);

/// The main input, and the others that `tables` names.
mapped::Tables open_tables(const Value& options, Ports& ports);

/// For a reason to stop reading.
constexpr Step step_for(table::Next next) {
  if (next == table::Next::need_input) return Step::need_input;
  return next == table::Next::paused ? Step::paused : next == table::Next::rewind ? Step::rewind : Step::done;
}

}  // namespace rowtree
