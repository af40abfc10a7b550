// Text as XML content or as an attribute value.
#pragma once

#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <string_view>

#include "base/buffer.h"
#include "base/hints.h"
#include "base/rewrite.h"
#include "base/simd.h"

namespace rowtree::xml {

/// `&`, `<` and `>` are always escaped. These say what else is.
struct Escapes {
  bool double_quote = false;
  bool apostrophe = false;
  /// A raw CR would read back as LF.
  bool carriage_return = true;
  /// In an attribute, raw ones would read back as spaces.
  bool tab_and_line_feed = false;
};

/// Escapes text, and removes and counts the characters that XML 1.0 forbids.
class Escaper {
 public:
  /// The most bytes that one byte becomes.
  static constexpr std::size_t kGrowth = 6;

  Escaper(Escapes escapes, std::uint64_t& characters_removed);

  void append(Buffer& out, PaddedView text) const;
  void append(Buffer& out, std::string_view text) const;

  /// For hot loops that reserve once for many values: `to` has room for `kGrowth` times the text.
  ROWTREE_INLINE char* write(char* to, PaddedView text) const {
    if (text.empty()) return to;
    const char* from = text.data();
    // Most values are short and plain, and in wasm, entering a loop costs more than their copy.
    const simd::Bytes first = simd::load(from);
    simd::store(to, first);
    const auto plain =
        static_cast<std::size_t>(std::countr_zero(simd::bitmask(is_special(first)) | 1U << simd::kWidth));
    if (plain >= text.size()) [[likely]]
      return to + text.size();
    from += plain;
    to += plain;
    return copy_rewriting(
        to, from, text.data() + text.size(), [this](simd::Bytes bytes) { return is_special(bytes); },
        [this](const char*& special, char*& at) { rewrite(special, at); });
  }

 private:
  /// 0xEF begins U+FFFE and U+FFFF, which are forbidden.
  [[nodiscard]] simd::Lanes is_special(simd::Bytes bytes) const {
    return (simd::lookup(markup_by_low_nibble_, bytes & low_nibble_) == bytes) | (bytes <= last_control_);
  }

  ROWTREE_INLINE void rewrite(const char*& from, char*& to) const {
    const auto byte = static_cast<unsigned char>(*from);
    if (byte < replacements_.size()) [[likely]] {
      const Replacement& replacement = replacements_[byte];
      std::memcpy(to, &replacement, sizeof replacement);
      to += replacement.size;
      if (replacement.size == 0) ++*characters_removed_;
      ++from;
    } else if (from[1] == '\xBF' && (from[2] == '\xBE' || from[2] == '\xBF')) {
      ++*characters_removed_;
      from += 3;
    } else {
      *to++ = *from++;
    }
  }

  struct Replacement {
    std::array<char, 7> text{};
    std::uint8_t size = 0;
  };

  /// No two of the bytes above the controls that need a look share a low nibble, so one lookup finds them all.
  simd::Bytes markup_by_low_nibble_{};
  // Members, because V8 loads a vector faster than it builds a constant one.
  simd::Bytes low_nibble_ = simd::splat(0x0F);
  simd::Bytes last_control_ = simd::splat(0x1F);
  std::array<Replacement, '>' + 1> replacements_{};
  std::uint64_t* characters_removed_;
};

}  // namespace rowtree::xml
