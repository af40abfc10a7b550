#include "jobs/table_settings.h"

#include <utility>

#include "base/text.h"
#include "pipeline/formats.h"
#include "values/date_format.h"

namespace rowtree {
namespace {

std::optional<bool> flag_if_given(const Value& option) {
  return option.is_null() ? std::nullopt : std::optional(option.boolean());
}

std::optional<std::uint64_t> count_if_given(const Value& option) {
  return option.is_null() ? std::nullopt : std::optional<std::uint64_t>(option.integer());
}

std::vector<std::string_view> texts_of(const Value& list) {
  std::vector<std::string_view> texts;
  for (const Value& item : list.items()) texts.push_back(trimmed(item.text()));
  return texts;
}

/// Of the table, or of one field.
table::Spelling read_spelling(const Value& options) {
  table::Spelling spelling{.date_format = std::string(options["dateFormat"].text())};
  if (options["decimalMark"].kind() == Value::Kind::text) spelling.decimal_mark = options["decimalMark"].text()[0];
  if (!spelling.date_format.empty()) table::check_date_format(spelling.date_format);
  return spelling;
}

table::FieldSettings read_field(const Value& options, std::string_view heading) {
  table::FieldSettings field{.heading = heading, .name = options["name"].text()};
  if (const Value& type = options["type"]; !type.is_null()) field.type = table::type_named(type.text());
  field.is_imported = flag_if_given(options["import"]);
  field.key = count_if_given(options["key"]);
  field.is_required = flag_if_given(options["required"]);
  if (!options["nullValues"].is_null()) field.null_values = texts_of(options["nullValues"]);
  field.spelling = read_spelling(options);
  field.spelling.unit = trimmed(options["unit"].text());
  return field;
}

table::FieldList read_fields(const Value& listed) {
  if (listed.is_null()) return {};
  std::vector<table::FieldSettings> fields;
  for (const Value& item : listed.items()) {
    table::FieldSettings& field = fields.emplace_back(read_field(item, item["heading"].text(item["name"].text())));
    field.aliases = texts_of(item["aliases"]);
    field.is_optional = item["optional"].boolean();
    field.has_position = !item["position"].is_null();
    field.column = static_cast<std::size_t>(count_if_given(item["position"]).value_or(fields.size()) - 1);
  }
  return fields;
}

table::HierarchySettings read_hierarchy(const Value& options) {
  const Value& type_field = options["recordTypeField"];
  table::HierarchySettings hierarchy{.is_keyed = options["style"].text() == "keyed", .type_field = type_field.text()};
  if (type_field.integer() > 0) hierarchy.type_column = static_cast<std::size_t>(type_field.integer() - 1);
  for (const Value& type : options["recordTypes"].items()) {
    const std::string_view value = type["value"].text();
    hierarchy.types.push_back({value, type["name"].text(value), type["parent"].text(), read_fields(type["fields"])});
  }
  return hierarchy;
}

}  // namespace

table::Settings read_table_settings(const Value& options, const Ports& ports) {
  table::Settings settings{.limits = ports.limits};
  settings.has_typed_cells = ports.input.source().format != "csv";
  settings.finds_table = options["findTable"].boolean(true);
  settings.keeps_totals = flag_if_given(options["keepTotals"]);
  settings.appends_tables = options["appendTables"].boolean();
  settings.header_rows = count_if_given(options["headerRows"]);
  settings.heading_line = count_if_given(options["headingLine"]);
  settings.data_start_line = count_if_given(options["dataStartLine"]).value_or(0);
  settings.data_end_line = count_if_given(options["dataEndLine"]).value_or(settings.data_end_line);
  if (settings.data_start_line > 0 && settings.data_start_line <= settings.heading_line) {
    fail_option("dataStartLine", {"must be below the header, which is on line ", *settings.heading_line});
  }
  if (settings.data_end_line < std::max(settings.data_start_line, settings.heading_line.value_or(0))) {
    fail_option("dataEndLine", {"is above the table's start"});
  }
  if (const Value& side = options["unnamedColumns"]; !side.is_null()) {
    settings.unnamed_columns = side.text() == "first" ? table::Side::first : table::Side::last;
  }
  settings.footer_rows = count_if_given(options["footerRows"]).value_or(0);
  settings.keeps_empty_rows = options["keepEmptyRows"].boolean();
  settings.is_ragged = flag_if_given(options["raggedRight"]);
  const std::string_view mode = options["onInvalidRow"].text();
  if (mode == "warn") settings.on_invalid_row = OnInvalidRow::warn;
  if (mode == "drop") settings.on_invalid_row = OnInvalidRow::drop;

  settings.detects_types = options["types"].text() == "detect";
  const Value& sample_rows = options["sampleRows"];
  settings.sample_rows = sample_rows.text() == "all" ? table::Settings::kAllRows
                                                     : count_if_given(sample_rows).value_or(settings.sample_rows);
  settings.spelling = read_spelling(options);
  if (const std::string_view locale = options["locale"].text(); !locale.empty()) {
    const std::string words = ports.host.month_names(locale);
    if (words.empty())
      fail_option("locale", {"must be a language that this engine knows, such as fr or pt-BR, not ", excerpt(locale)});
    settings.spelling.month_names = std::make_shared<table::MonthNames>(words);
  }
  settings.null_values = texts_of(options["nullValues"]);
  settings.fill_down = texts_of(options["fillDown"]);
  settings.includes_line = options["includeLine"].boolean();
  settings.fields = read_fields(options["fields"]);
  const Value& overrides = options["overrides"];
  for (std::size_t i = 0; i < overrides.keys().size(); ++i) {
    settings.overrides.push_back(read_field(overrides.items()[i], overrides.keys()[i]));
  }
  const std::string_view match_by = options["matchBy"].text();
  if (match_by == "position") settings.match_by = table::MatchBy::position;
  if (match_by == "headingAtDesign") settings.match_by = table::MatchBy::heading_at_design;
  if (options["includeInputFile"].boolean()) settings.input_file = ports.input.source().origin;
  if (!options["hierarchy"].is_null()) settings.hierarchy = read_hierarchy(options["hierarchy"]);
  return settings;
}

std::unique_ptr<table::RowSource> open_rows(const Value& options, Ports& ports, Input& input) {
  return input_format(input.source()).open_rows({options, ports, input, ports.diagnostics()});
}

void add_stages(table::RowStages& stages, const Value& options, const table::Settings& settings, Ports& ports) {
  for (const char* option : {"checks", "computed", "filter", "optionalColumns", "requiredColumns"}) {
    if (options.has(option)) return stage_set("formulas").add(stages, options, settings, ports);
  }
}

std::unique_ptr<table::Reader> open_table(const Value& options, Ports& ports, table::Settings settings,
                                          std::unique_ptr<table::RowSource> source, table::RowStages stages) {
  add_stages(stages, options, settings, ports);
  return std::make_unique<table::Reader>(std::move(source), std::move(settings), std::move(stages), ports.budget,
                                         ports.diagnostics());
}

}  // namespace rowtree
