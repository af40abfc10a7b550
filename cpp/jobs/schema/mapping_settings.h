#pragma once

#include "jobs/job.h"
#include "to_xml/mapped/run/tables.h"

namespace rowtree {

/// It views `options`.
mapped::Mapping read_mapping(const Value& options, const Ports& ports);

/// The main input, and the others that `tables` names.
mapped::Tables open_tables(const Value& options, Ports& ports);

}  // namespace rowtree
