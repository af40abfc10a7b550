// Speed: hot
#include "formats/xml/escape.h"

#include <algorithm>

namespace rowtree::xml {

Escaper::Escaper(Escapes escapes, std::uint64_t& characters_removed) : characters_removed_(&characters_removed) {
  const auto replace = [this](unsigned char byte, std::string_view text) {
    std::ranges::copy(text, replacements_[byte].text.begin());
    replacements_[byte].size = static_cast<std::uint8_t>(text.size());
    if (byte >= ' ') markup_by_low_nibble_[byte & 0x0F] = byte;
  };
  markup_by_low_nibble_[0x0F] = 0xEF;
  replace('&', "&amp;");
  replace('<', "&lt;");
  replace('>', "&gt;");
  if (escapes.double_quote) replace('"', "&quot;");
  if (escapes.apostrophe) replace('\'', "&apos;");
  replace('\r', escapes.carriage_return ? "&#13;" : "\r");
  replace('\n', escapes.tab_and_line_feed ? "&#10;" : "\n");
  replace('\t', escapes.tab_and_line_feed ? "&#9;" : "\t");
}

void Escaper::append(Buffer& out, PaddedView text) const {
  append_rewriting(
      out, text, kGrowth, [this](simd::Bytes bytes) { return is_special(bytes); },
      [this](const char*& from, char*& to) { rewrite(from, to); });
}

void Escaper::append(Buffer& out, std::string_view text) const { append(out, Buffer(text).view()); }

}  // namespace rowtree::xml
