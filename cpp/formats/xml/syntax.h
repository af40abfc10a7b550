// The small productions that the document and its DTD share.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <string_view>
#include <vector>

#include "base/buffer.h"
#include "base/hints.h"
#include "base/simd.h"
#include "formats/xml/attribute.h"
#include "formats/xml/cursor.h"
#include "formats/xml/names.h"

namespace rowtree::xml {

/// A table for `simd::lookup` that finds bytes whose low nibbles all differ.
consteval std::array<char, simd::kWidth> by_low_nibble(std::string_view bytes) {
  std::array<char, simd::kWidth> table{1};
  for (const char byte : bytes) table[static_cast<unsigned char>(byte) % table.size()] = byte;
  return table;
}

ROWTREE_INLINE simd::Lanes is_in(const std::array<char, simd::kWidth>& table, simd::Bytes bytes) {
  return simd::lookup(simd::load(table.data()), bytes & 0x0F) == bytes;
}

/// `simd::find` for what mostly lies in the first vector, which is tried without entering a loop.
template <class Test>
ROWTREE_INLINE const char* find_near(const char* from, const char* end, Test test) {
  const std::uint32_t hits = simd::bitmask(test(simd::load(from)));
  if (hits == 0) return simd::find(from + simd::kWidth, end, test);
  return std::min(from + std::countr_zero(hits), end);
}

template <class Test>
ROWTREE_APART const char* find_far(const char* from, const char* end, Test test) {
  return simd::find(from, end, test);
}

/// The same for what seldom lies further. The loop is not inlined: an engine's time to compile a caller counts too.
template <class Test>
ROWTREE_INLINE const char* find_very_near(const char* from, const char* end, Test test) {
  const std::uint32_t hits = simd::bitmask(test(simd::load(from)));
  if (hits == 0) [[unlikely]]
    return find_far(from + simd::kWidth, end, test);
  return std::min(from + std::countr_zero(hits), end);
}

/// Where plain character data stops: at markup, `]`, CR, and whatever may be forbidden (0xEF begins U+FFFE and
/// U+FFFF). Tab and LF are in the table to cancel their being control characters.
ROWTREE_INLINE const char* skip_plain_text(const char* from, const char* end) {
  static constexpr auto kStops = by_low_nibble("<&]\xEF\t\n");
  return find_near(from, end, [](simd::Bytes bytes) { return is_in(kStops, bytes) ^ (bytes < ' '); });
}

/// Where an attribute value stops being its own source.
ROWTREE_INLINE simd::Lanes stops_plain_value(simd::Bytes bytes) {
  static constexpr auto kStops = by_low_nibble("<&\"'\xEF");
  return is_in(kStops, bytes) | (bytes < ' ');
}

ROWTREE_INLINE const char* skip_plain_value(const char* from, const char* end) {
  return find_near(from, end, [](simd::Bytes bytes) { return stops_plain_value(bytes); });
}

/// Skips ASCII letters, digits, `_`, `-` and `.`.
ROWTREE_INLINE const char* skip_ascii_name(const char* from, const char* end) {
  // Each bit stands for the low nibbles that are name characters in some rows of the ASCII chart.
  static constexpr simd::Bytes kRows{0, 0, 1, 2, 4, 8, 4, 16};
  static constexpr simd::Bytes kColumns{26, 30, 30, 30, 30, 30, 30, 30, 30, 30, 28, 4, 4, 5, 5, 12};
  return find_very_near(from, end, [](simd::Bytes bytes) {
    return (simd::lookup(kRows, bytes >> 4) & simd::lookup(kColumns, bytes & 0x0F)) == 0;
  });
}

/// Skips white space, where much is likely.
ROWTREE_INLINE const char* skip_indentation(const char* from, const char* end) {
  static constexpr auto kSpaces = by_low_nibble(" \t\n\r");
  return find_very_near(from, end, [](simd::Bytes bytes) { return ~is_in(kSpaces, bytes); });
}

const char* skip_many_spaces(const char* from, const char* end);

inline const char* skip_spaces(const char* from, const char* end) {
  if (static_cast<unsigned char>(*from) > ' ') return from;
  if (*from == ' ' && static_cast<unsigned char>(from[1]) > ' ') return std::min(from + 1, end);
  return skip_many_spaces(from, end);
}

const char* skip_unicode_ncname(const char* from, const char* end);

/// Returns `from` if no NCName begins there.
ROWTREE_INLINE const char* skip_ncname(const char* from, const char* end) {
  const char* const stop = skip_ascii_name(from, end);
  if (static_cast<unsigned char>(*stop) >= 0x80) [[unlikely]]
    return skip_unicode_ncname(from, end);
  // Of the bytes just skipped, those that may begin a name are the ones from 'A' up.
  return *from < 'A' ? from : stop;
}

/// `scan_name` for names with a prefix or characters beyond ASCII, and for what is no name.
const char* scan_unusual_name(Cursor& cursor, const char* from, Name& name);

/// Reads a QName and returns its end, which is `cursor.end` if it may go on. Leaves the namespace alone.
ROWTREE_INLINE const char* scan_name(Cursor& cursor, const char* from, Name& name) {
  const char* const stop = skip_ascii_name(from, cursor.end);
  if (stop == from || *from < 'A' || *stop == ':' || static_cast<unsigned char>(*stop) >= 0x80) [[unlikely]]
    return scan_unusual_name(cursor, from, name);
  name.qualified = PaddedView(from, stop);
  name.local_start = 0;
  return stop;
}

struct Reference {
  /// `character` covers `&amp;` and its four siblings. `forbidden` is a number that is no XML character.
  enum class Kind : std::uint8_t { character, entity, incomplete, malformed, forbidden };

  Kind kind = Kind::malformed;
  char32_t character = 0;
  /// Past the `;`.
  const char* end = nullptr;
};

Reference scan_unusual_reference(const char* from, const char* end);

/// `&amp;`, `&lt;`, `&gt;` or `&quot;`. Anything else has no `end`.
ROWTREE_INLINE Reference scan_common_reference(const char* from, const char* end) {
  struct Predefined {
    std::array<char, simd::kWidth - 2> text;
    char character;
    std::uint8_t size;
  };
  // By three bits of the first letter: which entity comes next is too random for branches.
  static constexpr Predefined kAmp{{"&amp;"}, '&', 5};
  static constexpr std::array<Predefined, 8> kCommon{
      {kAmp, {{"&gt;"}, '>', 4}, kAmp, {{"&lt;"}, '<', 4}, {{"&quot;"}, '"', 6}, kAmp, kAmp, kAmp}};
  const Predefined& guess = kCommon[static_cast<unsigned char>(from[1]) >> 2U & 7U];
  const auto alike = std::countr_one(simd::bitmask(simd::load(from) == std::bit_cast<simd::Bytes>(guess)));
  if (alike < guess.size || end - from < guess.size) return {};
  return {Reference::Kind::character, static_cast<char32_t>(guess.character), from + guess.size};
}

/// `from` is at an `&`, or at the `%` of a parameter entity.
ROWTREE_INLINE Reference scan_reference(const char* from, const char* end) {
  const Reference common = scan_common_reference(from, end);
  return common.end != nullptr ? common : scan_unusual_reference(from, end);
}

[[noreturn]] void fail_reference(Cursor& cursor, const char* from, const Reference& reference, Remedies remedies = {});

/// Whether XML forbids the character at `at`.
inline bool is_forbidden(const char* at) {
  if (*at == '\xEF') return at[1] == '\xBF' && (at[2] == '\xBE' || at[2] == '\xBF');
  return static_cast<unsigned char>(*at) < ' ' && !is_space(*at);
}
[[noreturn]] void fail_forbidden(Cursor& cursor, const char* at, std::vector<Remedy> remedies = {});
/// `end` if there is none.
const char* find_forbidden(const char* from, const char* end);
void check_characters(Cursor& cursor, PaddedView text);

/// Appends `text` with CRLF and CR as LF.
void append_with_line_feeds(Buffer& out, PaddedView text);

/// Each takes the whole token, with its delimiters, and leaves its characters to `check_characters`.
void check_comment(Cursor& cursor, PaddedView comment);
void check_instruction(Cursor& cursor, PaddedView instruction);

/// Whether a processing instruction is really an XML declaration.
bool is_xml_declaration(PaddedView instruction);
struct XmlDeclaration {
  std::string_view encoding;
  bool is_standalone = false;
};
XmlDeclaration read_xml_declaration(Cursor& cursor, PaddedView declaration);

}  // namespace rowtree::xml
