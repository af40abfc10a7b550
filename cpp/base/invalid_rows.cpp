#include "base/invalid_rows.h"

#include "base/json.h"

namespace rowtree {
namespace {

/// A longer text leaves unescaped, before its event, as js/engine/events.ts describes.
constexpr std::size_t kMostEscapedBytes = std::size_t{1} << 16;

void send_if_long(Buffer& events, std::string_view text) {
  if (text.size() <= kMostEscapedBytes) return;
  events.push('\0');
  for (unsigned shift = 0; shift < 32; shift += 8) events.push(static_cast<char>(text.size() >> shift));
  events.append(text);
}

JsonWriter& write_if_short(JsonWriter& json, std::string_view text) {
  return text.size() <= kMostEscapedBytes ? json.text(text) : json.raw("null");
}

}  // namespace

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
    // Skipping is no remedy where it would leave nothing.
    if (!fault.is_of_column || diagnostics_.counts().rows_written > 0)
      remedies.emplace_back("onInvalidRow", "warn", "skips such rows");
    fail(fault.code, position, {fault.cause}, remedies);
  }
  ++diagnostics_.counts().rows_rejected;
  if (diagnostics_.is_repeat() || (mode_ == OnInvalidRow::drop && !fault.has_bad_date)) return;
  if (mode_ != OnInvalidRow::list) {
    diagnostics_.warn(fault.code, position.line, {"skipped the row: ", fault.cause}, fault.remedies);
  }
  send_if_long(diagnostics_.events(), text);
  for (const Issue& issue : fault.issues) send_if_long(diagnostics_.events(), issue.value);
  JsonWriter json(diagnostics_.events());
  json.open_object();
  if (diagnostics_.file() != nullptr) json.key("file").text(*diagnostics_.file());
  json.key("line").number(static_cast<std::int64_t>(position.line));
  json.key("endLine").number(
      static_cast<std::int64_t>(position.line + (position.byte_offset < 0 ? 0 : count_line_breaks(text))));
  write_if_short(json.key("text"), text)
      .key("code")
      .text(fault.code)
      .key("reason")
      .text(fault.cause)
      .key("issues")
      .open_array();
  for (const Issue& issue : fault.issues) {
    write_if_short(json.open_object().key("field").text(issue.field).key("value"), issue.value);
    json.key("code").text(issue.code).key("message").text(issue.message).close_object();
  }
  json.close_array().close_object().end_line();
}

}  // namespace rowtree
