// Speed: hot
#include "formats/xml/names.h"

#include <algorithm>
#include <array>

#include "base/hints.h"
#include "base/utf8.h"

namespace rowtree::xml {
namespace {

struct Range {
  char32_t first;
  char32_t last;
};

constexpr auto kStartRanges = std::to_array<Range>({{0xC0, 0xD6},
                                                    {0xD8, 0xF6},
                                                    {0xF8, 0x2FF},
                                                    {0x370, 0x37D},
                                                    {0x37F, 0x1FFF},
                                                    {0x200C, 0x200D},
                                                    {0x2070, 0x218F},
                                                    {0x2C00, 0x2FEF},
                                                    {0x3001, 0xD7FF},
                                                    {0xF900, 0xFDCF},
                                                    {0xFDF0, 0xFFFD},
                                                    {0x10000, 0xEFFFF}});

char32_t first_character(std::string_view text) {
  const char* at = text.data();
  return utf8::decode(at);
}

}  // namespace

bool is_name_start(char32_t character) {
  if (character < 0x80) return (character | 0x20U) - 'a' < 26 || character == '_';
  return std::ranges::any_of(kStartRanges,
                             [character](Range range) { return character >= range.first && character <= range.last; });
}

bool is_name_character(char32_t character) {
  return is_name_start(character) || character - '0' < 10 || character == '-' || character == '.' ||
         character == 0xB7 || (character >= 0x300 && character <= 0x36F) || character == 0x203F || character == 0x2040;
}

const char* skip_name_characters(const char* from, const char* end) {
  while (from < end) {
    const char* next = from;
    const char32_t character = utf8::decode(next);
    if (!is_name_character(character) && character != ':') break;
    from = next;
  }
  return from;
}

bool is_name_token(std::string_view text) {
  const char* const end = text.data() + text.size();
  return !text.empty() && skip_name_characters(text.data(), end) == end;
}

bool is_name(std::string_view text) {
  return is_name_token(text) && (text.front() == ':' || is_name_start(first_character(text)));
}

bool is_ncname(std::string_view text) { return is_name(text) && !text.contains(':'); }

ROWTREE_COLD std::string nearest_name(std::string_view text) {
  Buffer name;
  bool has_gap = false;
  for (const char* at = text.data(); at < text.data() + text.size();) {
    const char32_t character = utf8::decode(at);
    // Many parsers still refuse symbols such as € in a name.
    const bool is_kept =
        is_name_character(character) && (character < 0x2000 || (character >= 0x3040 && character < 0xD800));
    if (is_kept && (name.empty() ? !is_name_start(character) : has_gap)) name.push('_');
    if (is_kept) utf8::append(name, character);
    has_gap = !is_kept;
  }
  return name.empty() ? "_" : std::string(name.view());
}

bool is_qname(std::string_view text) {
  const std::size_t colon = text.find(':');
  if (colon == std::string_view::npos) return is_name(text);
  return is_ncname(text.substr(0, colon)) && is_ncname(text.substr(colon + 1));
}

}  // namespace rowtree::xml
