#include "formats/csv/reader.h"
#include "pipeline/formats.h"

namespace rowtree::csv {
namespace {

Dialect read_dialect(const Value& options) {
  Dialect dialect;
  dialect.delimiter = options["delimiter"].text();
  if (options.has("quote")) dialect.quote = options["quote"].text();
  dialect.escape = options["escape"].text(dialect.quote);
  dialect.comment = options["comment"].text();
  dialect.trim = options["trim"].boolean();
  dialect.has_multiline_cells = options["multilineCells"].boolean(dialect.has_multiline_cells);
  dialect.unescapes_formulas = options["unescapeFormulas"].boolean();
  const bool infers = options["findTable"].boolean(true);
  dialect.detects_quote = infers && !options.has("quote") && !options.has("escape");
  dialect.detects_trim = infers && options["trim"].is_null();
  dialect.unwraps_text_formulas = infers && options["unescapeFormulas"].is_null();
  dialect.may_be_other_format = !options.has("inputFormat");
  const std::string_view ending = options["lineEnding"].text();
  if (ending.starts_with("cr")) dialect.given_ending += '\r';
  if (ending.ends_with("lf")) dialect.given_ending += '\n';
  if (!dialect.given_ending.empty()) dialect.line_ending = LineEnding::given;
  if (ending == "first") dialect.line_ending = LineEnding::first;
  if (!dialect.quote.empty() && dialect.delimiter.contains(dialect.quote)) {
    fail_option("delimiter", {"may not hold the quote character, ", excerpt(dialect.quote)});
  }
  return dialect;
}

std::unique_ptr<table::RowSource> open_rows(const Reading& reading) {
  return std::make_unique<Reader>(reading.input, read_dialect(reading.options), reading.ports.limits,
                                  reading.diagnostics);
}

const ReaderKind kKind{{.name = "csv", .open_rows = open_rows}};

}  // namespace
}  // namespace rowtree::csv
