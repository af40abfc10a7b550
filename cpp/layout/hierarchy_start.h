// Titles and a header above a hierarchy. Its rows differ by design, so only the column of their types can tell.
#pragma once

#include <span>

#include "base/diagnostics.h"
#include "layout/readings.h"

namespace rowtree::table {

/// Whether more rows would change nothing.
bool shows_hierarchy_start(std::span<const Sketch> rows);
Reading read_hierarchy_start(std::span<const Sketch> rows, const Settings& settings, Diagnostics diagnostics);

}  // namespace rowtree::table
