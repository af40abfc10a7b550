// Speed: warm
#include "formats/xlsx/escapes.h"

#include <algorithm>
#include <optional>
#include <string_view>

#include "base/hints.h"
#include "base/simd.h"
#include "base/text.h"
#include "base/utf8.h"

namespace rowtree::xlsx {
namespace {

constexpr std::size_t kEscapeBytes = sizeof "_x000D_" - 1;

/// The UTF-16 unit of the escape that `text` begins with, apart from its closing `_`.
std::optional<char32_t> unit_begun(std::string_view text) {
  if (text.size() < kEscapeBytes || !text.starts_with("_x")) return {};
  char32_t unit = 0;
  for (const char digit : text.substr(2, 4)) {
    if (!is_hex_digit(digit)) return {};
    unit = unit * 16 + static_cast<char32_t>(hex_value(digit));
  }
  return unit;
}

std::optional<char32_t> take_unit(std::string_view& rest) {
  const std::optional<char32_t> unit = unit_begun(rest);
  if (!unit || rest[kEscapeBytes - 1] != '_') return {};
  rest.remove_prefix(kEscapeBytes);
  return unit;
}

std::optional<char32_t> take_character(std::string_view& rest) {
  constexpr char32_t kHigh = 0xD800;
  constexpr char32_t kLow = 0xDC00;
  constexpr char32_t kHalves = 0x400;
  std::string_view after = rest;
  std::optional<char32_t> character = take_unit(after);
  if (!character || *character - kLow < kHalves) return {};
  if (*character - kHigh < kHalves) {
    const char32_t low = take_unit(after).value_or(0) - kLow;
    if (low >= kHalves) return {};
    character = 0x10000 + (*character - kHigh) * kHalves + low;
  }
  rest = after;
  return character;
}

/// A raw CR would read back as LF.
bool needs_escape(char32_t character) {
  return character < ' ' ? character != '\t' && character != '\n' : character == 0xFFFE || character == 0xFFFF;
}

ROWTREE_APART void decode_from(Buffer& text, std::size_t start) {
  const Buffer source(text.view().substr(start));
  text.truncate(start);
  for (std::string_view rest = source.view(); !rest.empty();) {
    if (const std::optional<char32_t> character = take_character(rest)) {
      utf8::append(text, *character);
    } else {
      text.push(rest.front());
      rest.remove_prefix(1);
    }
  }
}

ROWTREE_APART PaddedView encode(PaddedView text, Buffer& out) {
  out.clear();
  const char* const end = text.data() + text.size();
  for (const char* at = text.data(); at < end;) {
    // Whatever follows the digits may be escaped in its turn, and would then close this one.
    const bool begins_escape = unit_begun({at, end}).has_value();
    const char32_t character = utf8::decode(at);
    if (!begins_escape && !needs_escape(character)) {
      utf8::append(out, character);
      continue;
    }
    out.append(std::string_view("_x"));
    for (const unsigned shift : {12U, 8U, 4U, 0U}) out.push("0123456789ABCDEF"[character >> shift & 15U]);
    out.push('_');
  }
  return out.view();
}

}  // namespace

void decode_escapes(Buffer& text, std::size_t start) {
  if (text.size() - start < kEscapeBytes) return;
  const char* const end = text.data() + text.size();
  const char* const mark = simd::find(text.data() + start, end, [](simd::Bytes bytes) { return bytes == '_'; });
  if (mark != end && std::string_view(mark, end).contains("_x"))
    decode_from(text, static_cast<std::size_t>(mark - text.data()));
}

PaddedView with_escapes(PaddedView text, Buffer& scratch) {
  const char* const end = text.data() + text.size();
  for (const char* at = text.data();; ++at) {
    // 0xEF begins U+FFFE and U+FFFF.
    at = simd::find(at, end, [](simd::Bytes bytes) { return (bytes < ' ') | (bytes == '_') | (bytes == 0xEF); });
    if (at == end) return text;
    if (*at == '_' ? at[1] == 'x' : *at != '\n') return encode(text, scratch);
  }
}

}  // namespace rowtree::xlsx
