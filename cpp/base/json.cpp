// Speed: hot
#include "base/json.h"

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

void append_json_string(Buffer& out, std::string_view text) { append_json_string(out, Buffer(text).view()); }

}  // namespace rowtree
