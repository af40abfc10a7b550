// The options of formulas, for every job that reads a table.
#pragma once

#include "base/host.h"
#include "base/value.h"
#include "formula/environment.h"
#include "table/row_stage.h"
#include "table/settings.h"

namespace rowtree {

/// `params`, `now` and `timeZone`.
formula::Settings read_formula_settings(const Value& options);

/// If an option asks for it. `options` outlives the stage.
void add_formula_stage(table::RowStages& stages, const Value& options, const table::Settings& table, Host& host);

}  // namespace rowtree
