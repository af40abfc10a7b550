// The options of reading a table, for every job that does.
#pragma once

#include <memory>

#include "base/ports.h"
#include "base/value.h"
#include "stages/reader.h"

namespace rowtree {

/// A job then sets what it needs beyond them. `options` outlives the settings.
table::Settings read_table_settings(const Value& options, const Ports& ports);

/// The rows of `input`, by its format.
std::unique_ptr<table::RowSource> open_rows(const Value& options, Ports& ports, Input& input);

/// Appends those that the options ask for.
void add_stages(table::RowStages& stages, const Value& options, const table::Settings& settings, Ports& ports);

/// A reader of `source`, with the stages that the options ask for after any given ones.
std::unique_ptr<table::Reader> open_table(const Value& options, Ports& ports, table::Settings settings,
                                          std::unique_ptr<table::RowSource> source, table::RowStages stages = {});

}  // namespace rowtree
