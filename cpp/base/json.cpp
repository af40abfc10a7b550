// Speed: hot
#include "base/json.h"

#include <algorithm>
#include <array>

#include "base/rewrite.h"

namespace rowtree {

void append_json_text(Buffer& out, PaddedView text) {
  constexpr std::size_t kLongestEscape = 6;
  const auto is_special = [](simd::Bytes bytes) { return (bytes < ' ') | (bytes == '"') | (bytes == '\\'); };
  append_rewriting(out, text, kLongestEscape, is_special, [](const char*& from, char*& to) {
    const char byte = *from++;
    if (byte >= ' ') {
      *to++ = '\\';
      *to++ = byte;
    } else if (byte == '\n') {
      put(to, "\\n");
    } else if (byte == '\r') {
      put(to, "\\r");
    } else if (byte == '\t') {
      put(to, "\\t");
    } else {
      put(to, "\\u00");
      *to++ = static_cast<char>('0' + byte / 16);
      *to++ = "0123456789abcdef"[byte % 16];
    }
  });
}

void append_json_string(Buffer& out, PaddedView text) {
  out.push('"');
  append_json_text(out, text);
  out.push('"');
}

void append_json_string(Buffer& out, std::string_view text) {
  // Keys and other short texts get their padding without an allocation.
  std::array<char, 2 * kPadding> padded{};
  if (text.size() > kPadding) return append_json_string(out, Buffer(text).view());
  append_json_string(out, PaddedView(padded.data(), std::ranges::copy(text, padded.data()).out));
}

JsonWriter& JsonWriter::key(std::string_view name) {
  text(name).out_->push(':');
  follows_value_ = false;
  return *this;
}

JsonWriter& JsonWriter::text(std::string_view value) {
  append_json_string(next(), value);
  return *this;
}

JsonWriter& JsonWriter::number(std::int64_t value) {
  Buffer& out = next();
  if (value < 0) out.push('-');
  out.append_number(value < 0 ? 0 - static_cast<std::uint64_t>(value) : static_cast<std::uint64_t>(value));
  return *this;
}

JsonWriter& JsonWriter::raw(std::string_view json) {
  next().append(json);
  return *this;
}

}  // namespace rowtree
