#include "jobs/xml_settings.h"

#include "base/error.h"
#include "formats/xml/namespaces.h"

namespace rowtree {

xml::ReaderOptions xml_reader_options(const Value& options, Ports& ports) {
  const Value& repair = options["repair"];
  return {
      .limits = ports.limits,
      .dtd = options["dtd"].text(),
      .repair = repair.is_null() ? xml::Repair::not_offered : (repair.boolean() ? xml::Repair::on : xml::Repair::off),
      .html_entities = options["htmlEntities"].text(),
      .diagnostics = ports.diagnostics()};
}

xml::Formatting xml_formatting(const Value& options) {
  const Value& indent = options["indent"];
  const bool quotes = options["escapeQuotes"].boolean();
  const bool whitespace = options["escapeAttributeWhitespace"].boolean(true);
  const auto spaces = static_cast<std::size_t>(indent.integer(indent.boolean() ? 2 : 0));
  return {
      .indent = indent.text() == "tab" ? "\t" : std::string(spaces, ' '),
      .text = {.double_quote = quotes, .apostrophe = quotes},
      .attribute = {.double_quote = true,
                    .apostrophe = quotes,
                    .carriage_return = whitespace,
                    .tab_and_line_feed = whitespace},
  };
}

std::vector<xml::Declaration> root_namespaces(const Value& options) {
  const Value& namespaces = options["namespaces"];
  std::vector<xml::Declaration> declarations(namespaces.keys().size());
  for (std::size_t i = 0; i < declarations.size(); ++i) {
    const std::string& prefix = declarations[i].prefix = namespaces.keys()[i];
    const std::string& uri = declarations[i].uri = namespaces.items()[i].text();
    if (!xml::is_reserved(prefix, uri) && (prefix.empty() || (xml::is_ncname(prefix) && !uri.empty()))) continue;
    fail_option("namespaces", {"cannot bind the prefix ", excerpt(prefix), " to ", excerpt(uri)});
  }
  return declarations;
}

}  // namespace rowtree
