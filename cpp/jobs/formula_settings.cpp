#include "jobs/formula_settings.h"

#include <utility>

#include "pipeline/formats.h"
#include "stages/checks.h"
#include "stages/formula/stage.h"

namespace rowtree {

formula::Settings read_formula_settings(const Value& options) {
  return {.params = options["params"],
          .now = std::string(options["now"].text()),
          .time_zone = std::string(options["timeZone"].text()),
          .date_format = std::string(options["dateFormat"].text()),
          .locale = std::string(options["locale"].text())};
}

namespace {

std::vector<std::string_view> texts_in(const Value& value) {
  if (!value.text().empty()) return {value.text()};
  std::vector<std::string_view> texts;
  for (const Value& item : value.items()) {
    for (const std::string_view text : texts_in(item)) texts.push_back(text);
  }
  return texts;
}

void add_header_check(table::RowStages& stages, const Value& options, Ports& ports) {
  std::vector<table::Lookalike> lookalikes;
  for (const std::string_view column : texts_in(options["checks"]["spelling"])) lookalikes.push_back({column, column});
  const Value& synonyms = options["checks"]["synonyms"];
  for (std::size_t at = 0; at < synonyms.keys().size(); ++at) {
    for (const std::string_view name : texts_in(synonyms.items()[at]))
      lookalikes.push_back({name, synonyms.keys()[at]});
  }
  if (lookalikes.empty()) return;
  std::vector<std::string_view> uses;
  for (const char* option : {"computed", "filter", "links", "when", "keys", "requiredColumns", "optionalColumns"}) {
    for (const std::string_view text : texts_in(options[option])) uses.push_back(text);
  }
  stages.push_back(table::make_header_check(std::move(lookalikes), std::move(uses), ports.diagnostics()));
}

void add_row_checks(table::RowStages& stages, const Value& given, const Limits& limits, Ports& ports) {
  table::RowChecks checks{.unique = texts_in(given["unique"]),
                          .same = texts_in(given["same"]),
                          .max_buffered_bytes = limits.max_buffered_bytes};
  const Value& notes = given["notes"];
  for (std::size_t at = 0; at < notes.keys().size(); ++at)
    checks.notes.push_back({notes.keys()[at], notes.items()[at].text()});
  if (checks.unique.empty() && checks.same.empty() && checks.notes.empty()) return;
  stages.push_back(table::make_row_checks(std::move(checks), ports.diagnostics()));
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

void add_formulas_and_checks(table::RowStages& stages, const Value& options, const table::Settings& settings,
                             Ports& ports) {
  add_header_check(stages, options, ports);
  add_formula_stage(stages, options, settings, ports.host);
  add_row_checks(stages, options["checks"], settings.limits, ports);
}

const StageKind kKind{{.name = "formulas", .add = add_formulas_and_checks}};

}  // namespace
}  // namespace rowtree
