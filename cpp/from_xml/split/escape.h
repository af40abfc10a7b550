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

/// The most bytes that one becomes.
inline constexpr std::size_t kMostGrowth = 6;

struct Replacement {
  std::array<char, 7> text{};
  std::uint8_t size = 0;
};

/// By byte, up to the last that needs escaping. The reader has refused all control characters but tab, LF and CR.
using Escapes = std::array<Replacement, '\\' + 1>;

consteval Escapes make_escapes(std::string_view quote, std::string_view line_feed, std::string_view tab) {
  Escapes escapes{};
  const auto replace = [&escapes](unsigned char byte, std::string_view text) {
    std::ranges::copy(text, escapes[byte].text.begin());
    escapes[byte].size = static_cast<std::uint8_t>(text.size());
  };
  for (char byte = ' '; byte < '\\'; ++byte) replace(byte, {&byte, 1});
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

/// Returns the end of what it wrote.
[[gnu::always_inline]] inline char* write_escaped(char* to, char byte, const Escapes& escapes) {
  const Replacement& replacement = escapes[static_cast<unsigned char>(byte)];
  std::memcpy(to, &replacement, sizeof replacement);
  return to + replacement.size;
}

[[gnu::always_inline]] inline void append_escaped(Buffer& out, PaddedView text, const Escapes& escapes) {
  static constexpr auto kSpecials = xml::by_low_nibble("&<>\"\t\n\r");
  const auto is_special = [](simd::Bytes bytes) { return xml::is_in(kSpecials, bytes) | (bytes == '\\'); };
  const std::uint32_t specials = simd::bitmask(is_special(simd::load(text.data())));
  if (static_cast<std::size_t>(std::countr_zero(specials | 1U << simd::kWidth)) >= text.size()) {
    out.commit(xml::copy_short(out.reserve(text.size()), text));
    return;
  }
  append_rewriting(out, text, kMostGrowth, is_special,
                   [&escapes](const char*& from, char*& to) { to = write_escaped(to, *from++, escapes); });
}

}  // namespace rowtree::split
