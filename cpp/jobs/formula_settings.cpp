#include "jobs/formula_settings.h"

#include <utility>

#include "stages/formula/stage.h"

namespace rowtree {

formula::Settings read_formula_settings(const Value& options) {
  return {.params = options["params"],
          .now = std::string(options["now"].text()),
          .time_zone = std::string(options["timeZone"].text()),
          .date_format = std::string(options["dateFormat"].text()),
          .locale = std::string(options["locale"].text())};
}

void add_formula_stage(table::RowStages& stages, const Value& options, const table::Settings& table, Host& host) {
  formula::StageSettings settings;
  for (const Value& heading : options["requiredColumns"].items()) settings.required_columns.push_back(heading.text());
  for (const Value& heading : options["optionalColumns"].items()) settings.optional_columns.push_back(heading.text());
  const Value& computed = options["computed"];
  for (std::size_t at = 0; at < computed.keys().size(); ++at) {
    settings.computed.push_back({computed.keys()[at], computed.items()[at].text()});
  }
  if (options.has("filter")) settings.filter = options["filter"].text();
  if (settings.required_columns.empty() && settings.optional_columns.empty() && settings.computed.empty() &&
      !settings.filter)
    return;
  settings.input_file = table.input_file;
  settings.max_record_bytes = table.limits.max_record_bytes;
  settings.shared = read_formula_settings(options);
  stages.push_back(formula::make_stage(std::move(settings), host));
}

}  // namespace rowtree
