// Escapes the reader's text for XML and for a JSON string at once.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <string_view>

#include "base/buffer.h"
#include "base/rewrite.h"
#include "xml/syntax.h"

namespace rowtree::split {

struct Replacement {
  std::array<char, 7> text{};
  std::uint8_t size = 0;
};

/// By byte. The reader has refused all control characters but tab, LF and CR.
using Escapes = std::array<Replacement, '\\' + 1>;

consteval Escapes make_escapes(std::string_view quote, std::string_view line_feed, std::string_view tab) {
  Escapes escapes{};
  const auto replace = [&escapes](unsigned char byte, std::string_view text) {
    std::ranges::copy(text, escapes[byte].text.begin());
    escapes[byte].size = static_cast<std::uint8_t>(text.size());
  };
  replace('&', "&amp;");
  replace('<', "&lt;");
  replace('>', "&gt;");
  replace('\r', "&#13;");
  replace('\\', R"(\\)");
  replace('"', quote);
  replace('\n', line_feed);
  replace('\t', tab);
  return escapes;
}

inline constexpr Escapes kTextEscapes = make_escapes(R"(\")", R"(\n)", R"(\t)");
inline constexpr Escapes kAttributeEscapes = make_escapes("&quot;", "&#10;", "&#9;");

[[gnu::always_inline]] inline void append_escaped(Buffer& out, PaddedView text, const Escapes& escapes) {
  constexpr std::size_t kGrowth = 6;
  static constexpr auto kSpecials = xml::by_low_nibble("&<>\"\t\n\r");
  const auto is_special = [](simd::Bytes bytes) { return xml::is_in(kSpecials, bytes) | (bytes == '\\'); };
  const auto plain = static_cast<std::size_t>(
      std::countr_zero(simd::bitmask(is_special(simd::load(text.data()))) | 1U << simd::kWidth));
  if (plain >= text.size()) {
    out.commit(xml::copy_short(out.reserve(text.size()), text));
    return;
  }
  append_rewriting(out, text, kGrowth, is_special, [&escapes](const char*& from, char*& to) {
    const Replacement& replacement = escapes[static_cast<unsigned char>(*from++)];
    std::memcpy(to, &replacement, sizeof replacement);
    to += replacement.size;
  });
}

}  // namespace rowtree::split
