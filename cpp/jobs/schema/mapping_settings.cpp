#include "jobs/schema/mapping_settings.h"

#include "base/text.h"
#include "jobs/xml_settings.h"

namespace rowtree {
namespace {

using mapped::LinkKind;
using mapped::Rule;

/// An option that is one text or an array of them.
std::span<const Value> one_or_many(const Value& value) {
  return value.kind() == Value::Kind::text ? std::span(&value, 1) : value.items();
}

Rule read_link(std::string_view path, const Value& link) {
  if (link.kind() == Value::Kind::text) return {path, LinkKind::column, link.text()};
  if (link.has("sum")) return {path, LinkKind::sum, link["sum"].text()};
  if (link.has("count")) return {path, LinkKind::count, link["count"].text()};
  if (link.has("index")) return {path, LinkKind::index};
  return {path, link["value"].is_null() ? LinkKind::nil : LinkKind::constant, link["value"].text()};
}

/// A rule for each link in an object of paths.
std::vector<Rule> read_rules(const Value& by_path) {
  std::vector<Rule> rules;
  for (std::size_t at = 0; at < by_path.keys().size(); ++at) {
    const Value& given = by_path.items()[at];
    const auto links = given.kind() == Value::Kind::array ? given.items() : std::span(&given, 1);
    if (links.empty()) rules.push_back({by_path.keys()[at]});
    for (const Value& link : links) rules.push_back(read_link(by_path.keys()[at], link));
  }
  return rules;
}

}  // namespace

mapped::Mapping read_mapping(const Value& options) {
  const Value& documents = options["documents"];
  mapped::Mapping mapping{
      .root = options["root"].text(),
      .namespaces = root_namespaces(options),
      .links = read_rules(options["links"]),
      .auto_link = options["autoLink"].boolean(),
      .keys = read_rules(options["keys"]),
      .when = read_rules(options["when"]),
      .document_column = documents["by"].text(),
      .zone_mode =
          static_cast<mapped::ZoneMode>(1 + index_of_word("never notForDate always", options["timeZoneMode"].text())),
      .time_zone = options["timeZone"].text(),
      .min_decimals = static_cast<std::size_t>(options["minDecimals"].integer()),
      .formatting = xml_formatting(options),
  };
  for (const Value& path : one_or_many(options["rowElement"])) mapping.row_elements.push_back({path.text()});
  if (documents.text() == "row") mapping.documents = mapped::Documents::row;
  if (documents.has("by")) mapping.documents = mapped::Documents::by_column;
  return mapping;
}

std::unique_ptr<table::Reader> open_mapped_table(const Value& options, Ports& ports) {
  table::Settings settings = read_table_settings(options, ports);
  settings.samples_text = true;
  return open_table(options, ports, std::move(settings));
}

}  // namespace rowtree
