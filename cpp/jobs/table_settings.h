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

/// A reader of `source`, with the stages that the options ask for after any given ones.
std::unique_ptr<table::Reader> open_table(const Value& options, Ports& ports, table::Settings settings,
                                          std::unique_ptr<table::RowSource> source, table::RowStages stages = {});

/// Of the main input.
inline std::unique_ptr<table::Reader> open_table(const Value& options, Ports& ports, table::Settings settings) {
  return open_table(options, ports, std::move(settings), open_rows(options, ports, ports.input));
}

}  // namespace rowtree
