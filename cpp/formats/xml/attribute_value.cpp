// Speed: hot
#include "formats/xml/attribute_value.h"

#include <algorithm>
#include <bit>
#include <cstddef>
#include <cstdint>

#include "base/utf8.h"
#include "formats/xml/mending.h"
#include "formats/xml/syntax.h"

namespace rowtree::xml {
namespace {

/// Copies while it scans, and expands references to ASCII characters. Returns where that is not enough.
const char* append_simple_value(Buffer& out, const char* at, const char* end) {
  constexpr std::ptrdiff_t kSliceBytes = 256;
  while (at < end) {
    const char* const stop = at + std::min(end - at, kSliceBytes);
    char* to = out.reserve(kSliceBytes + simd::kWidth);
    while (at < stop) {
      const simd::Bytes bytes = simd::load(at);
      simd::store(to, bytes);
      const std::uint32_t stops = simd::bitmask(stops_plain_value(bytes));
      if (stops == 0 && end - at >= static_cast<std::ptrdiff_t>(simd::kWidth)) {
        at += simd::kWidth;
        to += simd::kWidth;
        continue;
      }
      const std::ptrdiff_t plain = std::min<std::ptrdiff_t>(std::countr_zero(stops), end - at);
      at += plain;
      to += plain;
      const Reference reference = at < end && *at == '&' ? scan_reference(at, end) : Reference{};
      if (reference.kind != Reference::Kind::character || reference.character >= 0x80) {
        out.commit(to);
        return at;
      }
      *to++ = static_cast<char>(reference.character);
      at = reference.end;
    }
    out.commit(to);
  }
  return at;
}

}  // namespace

const char* append_attribute_value(Buffer& out, Cursor& cursor, const char* quote, Dtd* dtd) {
  const std::size_t own_depth = cursor.entity_depth();
  const char* const own_place = cursor.at;
  const char* at = quote + 1;
  for (;;) {
    const char* const stop = append_simple_value(out, at, cursor.end);
    const bool is_nested = cursor.entity_depth() > own_depth;
    if (stop == cursor.end) {
      if (!is_nested) return nullptr;
      cursor.leave();
      if (out.size() > cursor.max_token_bytes()) cursor.fail_token_size();
      at = cursor.at;
      cursor.at = own_place;
    } else if (*stop == '&') {
      const Reference reference = scan_reference(stop, cursor.end);
      at = reference.end;
      if (reference.kind == Reference::Kind::character) {
        utf8::append(out, reference.character);
      } else if (reference.kind == Reference::Kind::incomplete && !is_nested) {
        return nullptr;
      } else if (dtd != nullptr) {
        cursor.check_token_size(cursor.at = at);
        const bool is_entered = reference.kind == Reference::Kind::entity && dtd->enter_entity(cursor, stop, 0);
        at = is_entered ? cursor.at : mend_reference(cursor, stop, reference, *dtd, out);
        if (!is_entered) cursor.at = own_place;
        if (at == nullptr) return nullptr;
      } else if (reference.kind != Reference::Kind::entity) {
        fail_reference(cursor, stop, reference);
      }
    } else if (*stop == *quote && !is_nested) {
      return stop + 1;
    } else if (is_forbidden(stop)) {
      at = skip_forbidden(cursor, stop);
    } else {
      if (*stop == '<') {
        cursor.fail(stop, "XML_SYNTAX", {"an attribute value may not contain \"<\": write &lt;, or close the quote"});
      }
      at = stop + 1;
      // The text of an entity has had its line endings normalised: a CR there came from a reference.
      if (*stop == '\r' && at < cursor.end && *at == '\n' && !cursor.in_entity()) ++at;
      out.push(is_space(*stop) ? ' ' : *stop);
    }
  }
}

}  // namespace rowtree::xml
