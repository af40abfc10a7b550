#include "jobs/schema/mapping_settings.h"

#include "base/text.h"
#include "jobs/schema/joined_rows.h"
#include "jobs/table_settings.h"
#include "jobs/xml_settings.h"

namespace rowtree {
namespace {

using mapped::LinkKind;
using mapped::Rule;

/// An option that is one text or an array of them.
std::vector<std::string_view> read_texts(const Value& value) {
  std::vector<std::string_view> texts;
  for (const Value& item : value.kind() == Value::Kind::text ? std::span(&value, 1) : value.items())
    texts.push_back(item.text());
  return texts;
}

/// The package lists `tables` parents first, each with its name, and `on` as an object.
mapped::TableRule read_table(const Value& table) {
  mapped::TableRule rule{.name = table["name"].text("main"),
                         .label = table["name"].text(table["label"].text("main")),
                         .row_elements = read_texts(table["rowElement"])};
  const Value& on = table["on"];
  for (std::size_t at = 0; at < on.keys().size(); ++at)
    rule.on.push_back({.own = on.keys()[at], .parents = on.items()[at].text()});
  return rule;
}

bool is_lookup(const Value& table) { return !table["parent"].is_null() && table["rowElement"].is_null(); }

Rule read_link(std::string_view path, const Value& link) {
  if (link.kind() == Value::Kind::text) return {path, LinkKind::column, link.text()};
  if (link.has("column")) return {path, LinkKind::column, link["column"].text(), link["split"].text()};
  if (link.has("xml")) return {.path = path, .kind = LinkKind::column, .text = link["xml"].text(), .is_xml = true};
  if (link.has("formula")) return {path, LinkKind::formula, link["formula"].text()};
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

std::vector<Rule> read_kept_empty(const Value& list) {
  std::vector<Rule> rules;
  for (const Value& item : list.items()) {
    const bool is_plain = item.kind() == Value::Kind::text;
    rules.push_back(is_plain ? Rule{item.text()} : Rule{item["path"].text(), LinkKind::column, item["when"].text()});
  }
  return rules;
}

}  // namespace

mapped::Mapping read_mapping(const Value& options, const Ports& ports) {
  const table::Settings table = read_table_settings(options, ports);
  const Value& documents = options["documents"];
  mapped::Mapping mapping{
      .has_schema = !options["schemas"].is_null(),
      .root = options["root"].text(),
      .namespaces = root_namespaces(options),
      .tables = {read_table(options)},
      .links = read_rules(options["links"]),
      .auto_link = options["autoLink"].boolean(),
      .keys = read_rules(options["keys"]),
      .when = read_rules(options["when"]),
      .cdata = read_texts(options["cdata"]),
      .keep_empty = read_kept_empty(options["keepEmpty"]),
      .order = read_rules(options["order"]),
      .prolog = options["prolog"].text(),
      .has_exact_cells = options["exactCells"].boolean(),
      .sum_once = read_texts(options["sumOnce"]),
      .document_column = documents["by"].text(),
      .document_rows = static_cast<std::uint64_t>(documents["maxRows"].integer()),
      .document_bytes = static_cast<std::uint64_t>(documents["maxBytes"].integer()),
      .on_invalid_row = table.on_invalid_row,
      .spelling = {.decimal_mark = '.',
                   .date_format = table.spelling.date_format,
                   .month_names = table.spelling.month_names},
      .zone_mode =
          static_cast<mapped::ZoneMode>(1 + index_of_word("never notForDate always", options["timeZoneMode"].text())),
      .time_zone = options["timeZone"].text(),
      .min_decimals = static_cast<std::size_t>(options["minDecimals"].integer()),
      .formatting = xml_formatting(options),
  };
  if (!options["sample"].is_null()) mapping.sample = options["sample"].text();
  for (const Value& other : options["tables"].items()) {
    if (is_lookup(other)) continue;
    const auto parent = std::ranges::find(mapping.tables, other["parent"].text(), &mapped::TableRule::name);
    const std::size_t place =
        other["parent"].is_null() ? table::kNone : static_cast<std::size_t>(parent - mapping.tables.begin());
    mapping.tables.emplace_back(read_table(other)).parent = place;
  }
  if (mapping.document_rows > 0 || mapping.document_bytes > 0) mapping.documents = mapped::Documents::by_size;
  if (documents.text() == "row") mapping.documents = mapped::Documents::row;
  if (documents.has("by")) mapping.documents = mapped::Documents::by_column;
  const bool has_keyed_documents = documents.has("by") || (documents.text() == "row" && mapping.tables.size() > 1);
  mapping.rejects_whole = table.on_invalid_row != OnInvalidRow::error &&
                          (options["rejectWhole"].is_null() ? has_keyed_documents : options["rejectWhole"].boolean());
  return mapping;
}

mapped::Tables open_tables(const Value& options, Ports& ports) {
  const auto others = options["tables"].items();
  mapped::Tables tables(ports.current);
  // By table, the main one first. Children are opened before their parents, whose stages their lookups become.
  std::vector<table::RowStages> lookups(others.size() + 1);
  for (std::size_t at = lookups.size(); at-- > 0;) {
    const Value& own = at > 0 ? others[at - 1] : options;
    Input& input = *(ports.current = at > 0 ? ports.other_input(own["name"].text()) : &ports.input);
    table::Settings settings = read_table_settings(own, ports);
    if (settings.input_file) settings.input_file = input.source().origin;
    settings.samples_text = true;
    settings.shows_dropped_rows = !is_lookup(own);
    const bool is_joined = at == 0 && JoinedRows::is_needed(options);
    auto source = is_joined ? std::make_unique<JoinedRows>(options, ports, settings) : open_rows(own, ports, input);
    mapped::Tables::Table table{
        .reader = open_table(own, ports, std::move(settings), std::move(source), std::move(lookups[at])),
        .input = ports.current,
        .diagnostics = ports.diagnostics()};
    if (is_lookup(own)) {
      const std::string_view name = own["parent"].text();
      std::size_t parent = at - 1;
      while (parent > 0 && others[parent - 1]["name"].text() != name) --parent;
      const bool has_filter = !(parent > 0 ? others[parent - 1] : options)["filter"].is_null();
      auto lookup = std::make_unique<mapped::Lookup>(read_table(own), name, has_filter, ports.budget);
      table.lookup = lookup.get();
      lookups[parent].insert(lookups[parent].begin(), std::move(lookup));
    }
    tables.add(std::move(table));
  }
  return tables;
}

}  // namespace rowtree
