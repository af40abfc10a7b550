#include "base/invalid_rows.h"

namespace rowtree {

InvalidRows::InvalidRows(const Value& options, Report& report) : report_(&report) {
  const std::string_view mode = options["onInvalidRow"].text();
  if (mode == "warn") mode_ = Mode::warn;
  if (mode == "drop") mode_ = Mode::drop;
}

void InvalidRows::reject(const InvalidRow& row) {
  if (mode_ == Mode::error)
    fail(row.code, row.position, {row.reason}, {Remedy("onInvalidRow", "warn", "skips such rows")});
  ++report_->counts.rows_rejected;
  if (mode_ == Mode::warn || row.has_bad_date)
    report_->send_rejected(row.code, row.position.line, row.text, row.reason);
}

}  // namespace rowtree
