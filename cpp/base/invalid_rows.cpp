#include "base/invalid_rows.h"

#include "base/json.h"

namespace rowtree {

std::uint64_t count_line_breaks(std::string_view text) {
  std::uint64_t count = 0;
  for (std::size_t at = 0; at < text.size(); ++at) {
    if (text[at] == '\r' || (text[at] == '\n' && (at == 0 || text[at - 1] != '\r'))) ++count;
  }
  return count;
}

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
  json.open_object();
  if (diagnostics_.file() != nullptr) json.key("file").text(*diagnostics_.file());
  json.key("line").number(static_cast<std::int64_t>(position.line));
  json.key("endLine").number(
      static_cast<std::int64_t>(position.line + (position.byte_offset < 0 ? 0 : count_line_breaks(text))));
  json.key("text").text(text).key("code").text(fault.code).key("reason").text(fault.cause).key("issues").open_array();
  for (const Issue& issue : fault.issues) {
    json.open_object().key("field").text(issue.field).key("value").text(issue.value);
    json.key("code").text(issue.code).key("message").text(issue.message).close_object();
  }
  json.close_array().close_object().end_line();
}

}  // namespace rowtree
