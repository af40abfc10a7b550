#include "formats/json/row_writer.h"
#include "jobs/xml_settings.h"
#include "pipeline/formats.h"

namespace rowtree::json {
namespace {

/// The JSON Lines of a Sequence hold just what its objects would.
bool mirrors_objects(const Value& options) { return options["mirrorObjects"].boolean(); }

std::unique_ptr<table::RowSink> open_sink(const Writing& writing) {
  const Value& options = writing.options;
  Style style{.is_lines = options["to"].text() == "jsonl", .indent = xml_formatting(options).indent};
  auto sink =
      std::make_unique<RowWriter>(*writing.out, writing.ports.limits, std::move(style), !mirrors_objects(options));
  if (options["isForParsing"].boolean())
    sink->check_numbers({options["longNumbers"].text() == "text", writing.ports.diagnostics()});
  return sink;
}

void adjust(const Value& options, table::Settings& settings) {
  settings.needs_doubles = mirrors_objects(options);
  settings.includes_place = options["includePlace"].boolean();
}

const WriterKind kArray{{.name = "json", .open_sink = open_sink, .adjust = adjust, .nests = true}};
const WriterKind kLines{{.name = "jsonl", .open_sink = open_sink, .adjust = adjust, .nests = true}};

}  // namespace
}  // namespace rowtree::json
