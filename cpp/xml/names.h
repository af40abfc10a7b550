// The characters of XML names (XML 1.0 fifth edition, section 2.3), and how to compare names quickly.
#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <map>
#include <string>
#include <string_view>

#include "base/buffer.h"
#include "base/simd.h"

namespace rowtree::xml {

constexpr bool is_space(char byte) { return byte == ' ' || byte == '\n' || byte == '\t' || byte == '\r'; }

/// Neither accepts the colon, which namespaces reserve.
bool is_name_start(char32_t character);
bool is_name_character(char32_t character);

/// A name without a colon. All texts here are valid UTF-8.
bool is_ncname(std::string_view text);
/// An NCName, or two with a colon between them.
bool is_qname(std::string_view text);
/// The productions Name and Nmtoken, which allow colons anywhere.
bool is_name(std::string_view text);
bool is_name_token(std::string_view text);

/// The end of the run of name characters and colons that begins at `from`.
const char* skip_name_characters(const char* from, const char* end);

/// For `same_name`: the two have one size, and their first 16 bytes are alike.
bool same_long_name(PaddedView left, PaddedView right);

/// `left == right`, in one step for names of up to 16 bytes. Both must point into a buffer, even when empty.
[[gnu::always_inline]] inline bool same_name(PaddedView left, PaddedView right) {
  if (left.size() != right.size()) return false;
  const auto alike =
      static_cast<std::size_t>(std::countr_one(simd::bitmask(simd::load(left.data()) == simd::load(right.data()))));
  return alike >= left.size() || (alike == simd::kWidth && same_long_name(left, right));
}

/// `copy_padded`, in one step for up to 16 bytes: in wasm, entering a loop costs more than the copy.
[[gnu::always_inline]] inline char* copy_short(char* to, PaddedView text) {
  if (text.size() > simd::kWidth) [[unlikely]]
    return copy_padded(to, text);
  simd::store(to, simd::load(text.data()));
  return to + text.size();
}

/// From names to indexes. A tree, so that no choice of names makes it slow.
using NameMap = std::map<std::string, std::uint32_t, std::less<>>;

}  // namespace rowtree::xml
