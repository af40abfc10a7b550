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
  return std::make_unique<RowWriter>(*writing.out, writing.ports.limits, std::move(style), !mirrors_objects(options));
}

void adjust(const Value& options, table::Settings& settings) { settings.needs_doubles = mirrors_objects(options); }

const WriterKind kArray{{.name = "json", .open_sink = open_sink, .adjust = adjust, .nests = true}};
const WriterKind kLines{{.name = "jsonl", .open_sink = open_sink, .adjust = adjust, .nests = true}};

}  // namespace
}  // namespace rowtree::json
