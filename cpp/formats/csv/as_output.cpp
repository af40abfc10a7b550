#include "formats/csv/writer.h"
#include "pipeline/formats.h"
#include "values/date_format.h"

namespace rowtree::csv {
namespace {

WriterSettings read_settings(const Value& options) {
  const Value& headings = options["includeHeadings"];
  const std::string_view date_format = options["outputDateFormat"].text();
  if (!date_format.empty()) table::check_date_format(date_format);
  return {.delimiter = options["outputDelimiter"].text(","),
          .line_ending = options["outputLineEnding"].text() == "lf" ? "\n" : "\r\n",
          .has_byte_order_mark = options["bom"].boolean(),
          .escapes_formulas = options["escapeFormulas"].boolean(),
          .writes_headings = headings.is_null() ? std::nullopt : std::optional(headings.boolean()),
          .spelling = {.decimal_mark = options["outputDecimalMark"].text(".").front(),
                       .date_format = std::string(date_format)}};
}

std::unique_ptr<table::RowSink> open_sink(const Writing& writing) {
  return std::make_unique<Writer>(*writing.out, read_settings(writing.options), writing.ports.report.counts);
}

const WriterKind kKind{{.name = "csv", .open_sink = open_sink}};

}  // namespace
}  // namespace rowtree::csv
