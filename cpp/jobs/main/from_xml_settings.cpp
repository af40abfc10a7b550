#include "jobs/main/from_xml_settings.h"

#include <algorithm>
#include <span>

#include "jobs/xml_settings.h"

namespace rowtree {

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
  const auto add = [&](std::string_view heading, std::string_view path) {
    layout.columns.add({.heading = std::string(heading),
                        .path = select::parse_column_path(path == kRecordNamePath ? "." : path, "columns"),
                        .is_given = true,
                        .is_record_name = path == kRecordNamePath});
  };
  const auto names_record = [](const Value& column) { return column["path"].text() == kRecordNamePath; };
  if (layout.includes_record_name && std::ranges::none_of(given, names_record)) add(kRecordNamePath, kRecordNamePath);
  for (const Value& column : given) add(column["heading"].text(), column["path"].text());
  if (options["explode"].is_null()) return layout;
  const std::string_view explode = options["explode"].text();
  layout.explode = select::parse_column_path(explode, "explode");
  if (layout.explode.leaves_record() || layout.explode.steps.empty() || layout.explode.is_attribute()) {
    select::refuse_path(explode, "explode", "it must lead from the record down to an element, as \"lines/line\" does");
  }
  return layout;
}

}  // namespace rowtree
