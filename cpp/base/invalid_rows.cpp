#include "base/invalid_rows.h"

#include "base/json.h"

namespace rowtree {

void InvalidRows::reject(const Fault& fault, const Position& position, std::string_view text) const {
  if (mode_ == OnInvalidRow::error) {
    std::vector<Remedy> remedies = fault.remedies;
    remedies.emplace_back("onInvalidRow", "warn", "skips such rows");
    fail(fault.code, position, {fault.cause}, remedies);
  }
  ++diagnostics_.counts().rows_rejected;
  if (diagnostics_.is_repeat() || (mode_ == OnInvalidRow::drop && !fault.has_bad_date)) return;
  if (mode_ != OnInvalidRow::list) {
    diagnostics_.warn(fault.code, position.line, {"skipped the row: ", fault.cause}, fault.remedies);
  }
  JsonWriter json(diagnostics_.events());
  json.open_object().key("line").number(static_cast<std::int64_t>(position.line));
  json.key("text").text(text).key("reason").text(fault.cause).close_object().end_line();
}

}  // namespace rowtree
