#pragma once

#include "base/value.h"
#include "csv/writer.h"

namespace rowtree {

/// It views `options`.
inline csv::WriterSettings csv_writer_settings(const Value& options) {
  return {.delimiter = options["delimiter"].text(","),
          .line_ending = options["lineEnding"].text() == "lf" ? "\n" : "\r\n",
          .has_byte_order_mark = options["bom"].boolean(),
          .escapes_formulas = options["escapeFormulas"].boolean()};
}

}  // namespace rowtree
