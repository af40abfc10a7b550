// The options of formulas, for every job that reads a table. Its source file registers their stages.
#pragma once

#include "base/value.h"
#include "stages/formula/environment.h"

namespace rowtree {

/// `params`, `now` and `timeZone`.
formula::Settings read_formula_settings(const Value& options);

}  // namespace rowtree
