#include "formats/xlsx/table_writer.h"
#include "pipeline/formats.h"

namespace rowtree::xlsx {
namespace {

std::unique_ptr<table::RowSink> open_sink(const Writing& writing) {
  Ports& ports = writing.ports;
  if (!writing.shared) writing.shared = std::make_shared<WorkbookWriter>(ports.outputs, ports.diagnostics());
  const std::string_view name = writing.table.empty() ? writing.options["sheetName"].text("Sheet1") : writing.table;
  return std::make_unique<TableWriter>(*static_cast<WorkbookWriter*>(writing.shared.get()), name, ports.outputs,
                                       ports.diagnostics());
}

const WriterKind kKind{{.name = "xlsx", .open_sink = open_sink, .is_package = true}};

}  // namespace
}  // namespace rowtree::xlsx
