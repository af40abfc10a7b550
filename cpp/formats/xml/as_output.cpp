// The records layout, and the cells layout. XML in the shape of a mapping is the job "generate".
#include "jobs/xml_settings.h"
#include "pipeline/formats.h"
#include "to_xml/cells/writer.h"
#include "to_xml/records/writer.h"

namespace rowtree::xml {
namespace {

records::Settings read_records_settings(const Value& options) {
  records::Settings settings{.root_name = options["rootName"].text("rows"),
                             .namespaces = root_namespaces(options),
                             .allows_empty = options["allowEmpty"].boolean()};
  if (const Value& name = options["recordName"]; !name.is_null()) settings.record_name = name.text();
  const Value& columns = options["outputColumns"];
  for (std::size_t i = 0; i < columns.items().size(); ++i) {
    const Value& item = columns.items()[i];
    const bool is_map = columns.kind() == Value::Kind::object;
    settings.columns.push_back({is_map ? columns.keys()[i] : item["heading"].text(), item.text(item["path"].text()),
                                item["recordType"].text(), item["holds"].text() == "flag"});
  }
  for (const Value& path : options["cdata"].items()) settings.cdata.push_back(path.text());
  return settings;
}

std::unique_ptr<table::RowSink> open_records(const Writing& writing) {
  Ports& ports = writing.ports;
  return std::make_unique<records::RecordsWriter>(
      Writer(*writing.out, xml_formatting(writing.options), ports.report.counts.characters_removed),
      read_records_settings(writing.options), ports.limits, ports.diagnostics());
}

std::unique_ptr<table::RowSink> open_cells(const Writing& writing) {
  const Value& options = writing.options;
  const cells::Settings settings{.formatting = xml_formatting(options),
                                 .allows_empty = options["allowEmpty"].boolean(),
                                 .writes_headings = options["headerRows"].is_null()};
  return std::make_unique<cells::CellsWriter>(*writing.out, settings, writing.ports.input.source(),
                                              writing.ports.report.counts);
}

/// Rows are written as they are, unless an option needs the file read as a table.
void adjust_for_cells(const Value& options, table::Settings& settings) {
  settings.keeps_empty_rows = options["keepEmptyRows"].boolean(options["hierarchy"].is_null());
  settings.may_omit_fields = true;
}

const WriterKind kRecords{{.name = "xml", .open_sink = open_records, .nests = true}};
const WriterKind kCells{
    {.name = "cells", .open_sink = open_cells, .adjust = adjust_for_cells, .nests = true, .keeps_files_apart = true}};

}  // namespace
}  // namespace rowtree::xml
