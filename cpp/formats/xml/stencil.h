// Records are mostly alike in all but their values. A stencil is the markup of an element that the reader has accepted,
// with holes for its values. An element with the very same markup, in the same namespace scope, is well-formed if its
// values are, and means what its model meant.
#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <optional>
#include <vector>

#include "base/buffer.h"
#include "base/hints.h"
#include "formats/xml/syntax.h"

namespace rowtree::xml {

struct Stencil {
  enum class Hole : std::uint8_t { text, double_quoted, single_quoted, cdata, none };

  /// Markup, and the hole that follows it.
  struct Piece {
    PaddedView markup;
    Hole hole = Hole::none;
  };
  /// An element, or an attribute that is no namespace declaration.
  struct Node {
    /// The number of its hole, from 1. An element with children, or written `<a/>`, has 0.
    std::uint32_t value = 0;
    bool is_attribute = false;
  };

  std::vector<Piece> pieces;
  /// In document order.
  std::vector<Node> nodes;
  /// 0 for a lone `<a/>`.
  std::uint32_t end_tag_size = 0;
};

/// `source` is well-formed content. Nothing unless it is one element, without comments, entities or mixed content.
std::optional<Stencil> cut_stencil(PaddedView source);

/// One step of `copy_value`, at a byte that is not plain. Null if it is not for a stencil.
const char* copy_unusual(Stencil::Hole hole, const char* at, const char* end, Buffer& out);

/// Copies the value of a hole as the reader would give it. `to` lies in `out`, which has room for all up to `end`.
/// False if the value needs the reader, as blank text does; `at` is then where that showed.
ROWTREE_INLINE bool copy_value(Stencil::Hole hole, const char*& at, const char* end, Buffer& out, char*& to) {
  // Tab and LF are in the tables of text to cancel their being control characters.
  static constexpr std::array kStops{by_low_nibble("<&]\xEF\t\n"), by_low_nibble("<&\"\xEF"), by_low_nibble("<&'\xEF"),
                                     by_low_nibble("]\xEF\t\n")};
  static constexpr std::array kClosers{'<', '"', '\'', ']'};
  const auto kind = static_cast<std::size_t>(hole);
  if (static_cast<unsigned char>(*at) <= ' ' && hole == Stencil::Hole::text) [[unlikely]] {
    if (const char* const filled = skip_many_spaces(at, end); filled < end && *filled == '<') return false;
  }
  while (at < end) {
    const simd::Bytes bytes = simd::load(at);
    simd::store(to, bytes);
    const std::uint32_t stops = simd::bitmask(is_in(kStops[kind], bytes) ^ (bytes < ' '));
    if (stops == 0) {
      at += simd::kWidth;
      to += simd::kWidth;
      continue;
    }
    at += std::countr_zero(stops);
    to += std::countr_zero(stops);
    if (at >= end) break;
    if (*at == kClosers[kind] && (hole != Stencil::Hole::cdata || (at[1] == ']' && at[2] == '>'))) return true;
    if (const Reference common = scan_common_reference(at, end); common.end != nullptr) {
      *to++ = static_cast<char>(common.character);
      at = common.end;
      continue;
    }
    out.commit(to);
    const char* const next = copy_unusual(hole, at, end, out);
    if (next == nullptr) return false;
    at = next;
    to = out.data() + out.size();
  }
  return false;
}

}  // namespace rowtree::xml
