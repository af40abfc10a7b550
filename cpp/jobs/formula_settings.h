// The options of formulas, for every job that reads a table.
#pragma once

#include "base/host.h"
#include "base/value.h"
#include "pipeline/row_stage.h"
#include "pipeline/settings.h"
#include "stages/formula/environment.h"

namespace rowtree {

/// `params`, `now` and `timeZone`.
formula::Settings read_formula_settings(const Value& options);

/// If an option asks for it. `options` outlives the stage.
void add_formula_stage(table::RowStages& stages, const Value& options, const table::Settings& table, Host& host);

}  // namespace rowtree
