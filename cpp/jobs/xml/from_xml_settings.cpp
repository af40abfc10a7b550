#include "jobs/xml/from_xml_settings.h"

#include <algorithm>
#include <span>
#include <utility>

#include "formats/json/keys.h"
#include "jobs/xml_settings.h"

namespace rowtree {
namespace {

select::ColumnPath read_path_to_element(std::string_view text, std::string_view option) {
  select::ColumnPath path = select::parse_source_path(text, option);
  if (path.leaves_record() || path.steps.empty() || path.is_attribute()) {
    select::refuse_path(text, option, "it must lead from the record down to an element, as \"lines/line\" does");
  }
  return path;
}

flatten::Pivot read_pivot(const Value& given) {
  flatten::Pivot pivot{.path = read_path_to_element(given["path"].text(), "pivot"),
                       .key = select::parse_source_path(given["key"].text(), "pivot"),
                       .value = select::parse_source_path(given["value"].text(), "pivot")};
  if (pivot.path.steps.back().index > 0) select::refuse_path(pivot.path.text(), "pivot", "it cannot end in a position");
  if (const std::string key = pivot.key.text(); pivot.key.leaves_record() || key.contains('[')) {
    select::refuse_path(key, "pivot", "a key lies in its element, and takes no brackets");
  }
  if (pivot.value.leaves_record()) select::refuse_path(pivot.value.text(), "pivot", "a value lies in its element");
  return pivot;
}

/// What becomes of the values that the record and the columns leave open.
void read_value_settings(const Value& options, flatten::Layout& layout) {
  using flatten::Nested;
  using flatten::OtherValues;
  const bool is_open = layout.record_paths.empty() && layout.context_paths.empty() && !layout.has_given_columns;
  layout.takes_outside_values = options["outsideValues"].boolean(is_open);
  if (layout.takes_outside_values) layout.context_paths.clear();
  const std::string_view mixed = options["mixedContent"].text();
  layout.mixed_content = mixed == "text"  ? select::Form::text
                         : mixed == "xml" ? select::Form::xml
                                          : select::Form::automatic;
  const std::string_view nested = options["nested"].text();
  layout.nested = nested == "rows" ? Nested::rows : nested == "skip" ? Nested::skip : Nested::by_default;
  const std::string_view other = options["otherValues"].text();
  layout.other_values = other == "skip"   ? OtherValues::skip
                        : other == "stop" ? OtherValues::stop
                        : other == "add"  ? OtherValues::add
                                          : OtherValues::by_default;
  const Value& overrides = options["overrides"];
  for (std::size_t at = 0; at < overrides.keys().size(); ++at) {
    const std::string_view type = overrides.items()[at]["type"].text("text");
    if (type != "text" && type != "boolean") layout.typed_keys.emplace_back(overrides.keys()[at]);
  }
}

/// `key` is that of the option, or of the part of one, that holds `given`.
Value as_element_syntax(const Value& given, std::string_view key) {
  const bool is_list = has_word("nodePath contextPaths ignorePaths", key);
  if (!is_list && !has_word("tables columns path fallbacks explode pivot key value", key)) return given;
  if (given.kind() == Value::Kind::text)
    return key == "tables" ? given : json::as_element_syntax(given.text(), is_list);
  if (given.items().empty()) return given;
  Value changed = given.keys().empty() ? Value::array() : Value::object();
  for (std::size_t at = 0; const Value& item : given.items()) {
    if (given.keys().empty()) {
      changed.push(as_element_syntax(item, key));
    } else {
      const std::string& own_key = given.keys()[at++];
      changed.add(own_key, as_element_syntax(item, own_key));
    }
  }
  return changed;
}

}  // namespace

void require_format(const Source& source, std::string_view format) {
  if (source.format == format || source.format.empty()) return;
  fail("SOURCE_FORMAT", {}, {"this file is ", source.format, ", but the first is ", format, " and keeps its nesting"},
       {Remedy("includeLine", true, "makes rows of all files, with the line of each")});
}

Value with_json_paths(const Value& options, const Source& source) {
  return source.format == "json" ? as_element_syntax(options, "tables") : Value();
}

std::vector<select::ElementPath> read_element_paths(const Value& options, const char* option) {
  const Value& given = options[option];
  std::vector<select::ElementPath> paths;
  for (const Value& list : given.kind() == Value::Kind::array ? given.items() : std::span(&given, 1)) {
    select::parse_element_paths(list.text(), option, paths);
  }
  return paths;
}

select::DocumentSettings read_document_settings(const Value& options, Ports& ports, bool wants_comments) {
  select::DocumentSettings settings{.reading = xml_reader_options(options, ports),
                                    .ignored_paths = read_element_paths(options, "ignorePaths")};
  settings.reading.comments = wants_comments;
  const Value& namespaces = options["namespaces"];
  for (std::size_t at = 0; at < namespaces.keys().size(); ++at) {
    if (!namespaces.keys()[at].empty()) settings.prefixes.bind(namespaces.keys()[at], namespaces.items()[at].text());
  }
  return settings;
}

flatten::Layout read_layout(const Value& options, const Limits& limits) {
  using flatten::kRecordNamePath;
  const std::span<const Value> given = options["columns"].items();
  flatten::Layout layout{.record_paths = read_element_paths(options, "nodePath"),
                         .context_paths = read_element_paths(options, "contextPaths"),
                         .columns = flatten::Columns(limits),
                         .join_with = options["joinWith"].text(),
                         .numbers_repeats = options["repeated"].text() == "columns",
                         .has_given_columns = !given.empty(),
                         .includes_record_name = options["includeRecordName"].boolean()};
  read_value_settings(options, layout);
  const auto add = [&](std::string_view heading, std::string_view path, const Value& fallbacks,
                       std::string_view holds) {
    const auto is_named = [&](const Value& optional) { return optional.text() == heading; };
    flatten::Column column{.heading = std::string(heading),
                           .text = holds == "xml" ? select::Text::xml : select::Text::unless_taken,
                           .is_given = true,
                           .is_optional = std::ranges::any_of(options["optionalColumns"].items(), is_named),
                           .is_flag = holds == "flag"};
    if (path == kRecordNamePath) column.kind = flatten::Column::Kind::record_name;
    column.path = select::parse_source_path(path == kRecordNamePath ? "." : path, "columns");
    for (const Value& other : fallbacks.items())
      column.fallbacks.push_back(select::parse_source_path(other.text(), "columns"));
    layout.columns.add(std::move(column));
  };
  const auto names_record = [](const Value& column) { return column["path"].text() == kRecordNamePath; };
  if (layout.includes_record_name && std::ranges::none_of(given, names_record))
    add(kRecordNamePath, kRecordNamePath, {}, "");
  for (const Value& column : given)
    add(column["heading"].text(), column["path"].text(), column["fallbacks"], column["holds"].text());
  if (!options["explode"].is_null()) layout.explode = read_path_to_element(options["explode"].text(), "explode");
  for (const Value& pivot : options["pivot"].items()) layout.pivots.push_back(read_pivot(pivot));
  return layout;
}

void warn_of_override(std::string_view key, const Value& overrides, std::span<const std::string> known,
                      Diagnostics diagnostics) {
  for (const std::string& name : known) {
    if (!select::is_slip_for(key, name) || overrides.has(name)) continue;
    Value fixed = Value::object();
    for (const std::string& other : overrides.keys()) fixed.add(other == key ? name : other, overrides[other]);
    return diagnostics.warn(
        "XML_PATH_MISSPELLED", 0,
        {"the override of ", excerpt(key), " matched nothing, but the document has ", excerpt(name)},
        {Remedy("overrides", fixed, "names that")});
  }
  Error warning = make_error("XML_PATH_UNMATCHED", {},
                             {"names ", excerpt(key), ", which is neither a column name nor a path here"});
  warning.subject = "overrides";
  diagnostics.warn(warning);
}

}  // namespace rowtree
