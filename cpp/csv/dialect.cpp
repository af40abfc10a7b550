#include "csv/dialect.h"

#include "base/error.h"

namespace rowtree::csv {

Dialect Dialect::from(const Value& options) {
  Dialect dialect;
  dialect.delimiter = options["delimiter"].text();
  if (options.has("quote")) dialect.quote = options["quote"].text();
  dialect.escape = options["escape"].text(dialect.quote);
  dialect.comment = options["comment"].text();
  dialect.trim = options["trim"].boolean();

  const std::string_view ending = options["lineEnding"].text("auto");
  if (ending == "first") {
    dialect.line_ending = LineEnding::first;
  } else if (ending != "auto") {
    dialect.line_ending = LineEnding::given;
    if (ending.starts_with("cr")) dialect.given_ending += '\r';
    if (ending.ends_with("lf")) dialect.given_ending += '\n';
  }

  if (!dialect.quote.empty() && dialect.delimiter.contains(dialect.quote)) {
    fail("OPTION_INVALID", {}, {"`delimiter` may not hold the `quote` character, ", excerpt(dialect.quote)});
  }
  return dialect;
}

}  // namespace rowtree::csv
