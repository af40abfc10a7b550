#pragma once

#include "base/value.h"
#include "formats/csv/writer.h"
#include "values/date_format.h"

namespace rowtree {

/// It views `options`.
inline csv::WriterSettings csv_writer_settings(const Value& options) {
  const Value& headings = options["includeHeadings"];
  const std::string_view date_format = options["dateFormat"].text();
  if (!date_format.empty()) table::check_date_format(date_format);
  return {
      .delimiter = options["delimiter"].text(","),
      .line_ending = options["lineEnding"].text() == "lf" ? "\n" : "\r\n",
      .has_byte_order_mark = options["bom"].boolean(),
      .escapes_formulas = options["escapeFormulas"].boolean(),
      .writes_headings = headings.is_null() ? std::nullopt : std::optional(headings.boolean()),
      .spelling = {.decimal_mark = options["decimalMark"].text(".").front(), .date_format = std::string(date_format)}};
}

}  // namespace rowtree
