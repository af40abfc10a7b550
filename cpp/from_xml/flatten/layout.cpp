#include "from_xml/flatten/layout.h"

#include <algorithm>
#include <utility>

#include "base/error.h"
#include "base/message.h"

namespace rowtree::flatten {
namespace {

constexpr std::string_view kRecordNamePath = "name()";

}  // namespace

std::string Column::path_text() const { return is_record_name ? std::string(kRecordNamePath) : path.text(); }

void Columns::add(Column column) {
  if (columns_.size() >= limits_.max_columns) refuse_count();
  bytes_ += column.heading.size();
  for (const path::Step& step : column.path.steps) bytes_ += sizeof step + step.prefix.size() + step.local.size();
  if (bytes_ > std::max(limits_.max_record_bytes, Limits().max_record_bytes)) {
    fail("LIMIT_RECORD_BYTES", {},
         {"the paths of the columns take more than `maxRecordBytes`: choose `columns`, or leave some out with "
          "`ignorePaths`"});
  }
  columns_.push_back(std::move(column));
}

void Columns::refuse_count() const {
  fail("LIMIT_COLUMNS", {},
       {"the table has more than `maxColumns` (", limits_.max_columns,
        ") columns: choose `columns` or another `nodePath`, or leave some out with `ignorePaths`"});
}

Prefixes::Prefixes(const Value& namespaces) {
  for (std::size_t at = 0; at < namespaces.keys().size(); ++at) {
    if (!namespaces.keys()[at].empty()) bind(namespaces.keys()[at], namespaces.items()[at].text());
  }
}

void Prefixes::bind(std::string_view prefix, std::string_view uri) {
  const auto index = static_cast<std::uint32_t>(bindings_.keys().size());
  bindings_.add(prefix, uri);
  by_prefix_.emplace(std::string(prefix), index);
  by_uri_.emplace(std::string(uri), index);
}

std::optional<std::string_view> Prefixes::uri_of(std::string_view prefix) const {
  const auto found = by_prefix_.find(prefix);
  if (found == by_prefix_.end()) return std::nullopt;
  return bindings_.items()[found->second].text();
}

std::string Prefixes::prefix_for(std::string_view uri, std::string_view wanted) {
  if (wanted == "xml") return "xml";
  if (const auto found = by_uri_.find(uri); found != by_uri_.end()) return bindings_.keys()[found->second];
  std::string prefix(wanted);
  while (prefix.empty() || uri_of(prefix)) prefix = concat({"ns", ++invented_count_});
  bind(prefix, uri);
  return prefix;
}

Layout::Layout(const Value& options, const Limits& limits)
    : record_paths(path::parse_element_paths(options, "nodePath")),
      context_paths(path::parse_element_paths(options, "contextPaths")),
      columns(limits),
      prefixes(options["namespaces"]),
      numbers_repeats(options["repeated"].text() == "columns"),
      has_given_columns(!options["columns"].items().empty()),
      includes_record_name(options["includeRecordName"].boolean()) {
  const auto add = [&](std::string_view heading, std::string_view path_text) {
    const bool is_record_name = path_text == kRecordNamePath;
    columns.add({.heading = std::string(heading),
                 .path = path::parse_column_path(is_record_name ? "." : path_text, "columns"),
                 .is_given = true,
                 .is_record_name = is_record_name});
  };
  const std::span<const Value> given = options["columns"].items();
  const auto names_record = [](const Value& column) { return column["path"].text() == kRecordNamePath; };
  if (includes_record_name && std::ranges::none_of(given, names_record)) add(kRecordNamePath, kRecordNamePath);
  for (const Value& column : given) add(column["heading"].text(), column["path"].text());
  if (options["explode"].is_null()) return;
  explode = path::parse_column_path(options["explode"].text(), "explode");
  if (explode.leaves_record() || explode.steps.empty() || explode.is_attribute()) {
    fail("OPTION_BAD_PATH", {},
         {"`explode` has the bad path ", excerpt(options["explode"].text()),
          ": it must lead from the record down to an element, as \"lines/line\" does"});
  }
}

Value Layout::describe_columns() const {
  Value list = Value::array();
  for (const Column& column : columns.all()) {
    Value entry = Value::object();
    entry.add("heading", column.heading).add("path", column.path_text());
    list.push(std::move(entry));
  }
  return list;
}

}  // namespace rowtree::flatten
