#include "base/invisible.h"

#include <algorithm>
#include <array>

#include "base/message.h"
#include "base/utf8.h"

namespace rowtree {
namespace {

struct Invisible {
  char32_t first;
  char32_t last;
  const char* name;
  bool is_space = false;
};

constexpr auto kInvisibles = std::to_array<Invisible>({
    {.first = 0x7F, .last = 0x9F, .name = "a control character"},
    {.first = 0xA0, .last = 0xA0, .name = "a no-break space", .is_space = true},
    {.first = 0xAD, .last = 0xAD, .name = "a soft hyphen"},
    {.first = 0x61C, .last = 0x61C, .name = "a direction mark"},
    {.first = 0x2000, .last = 0x200A, .name = "a typographic space", .is_space = true},
    {.first = 0x200B, .last = 0x200B, .name = "a zero-width space"},
    {.first = 0x200C, .last = 0x200C, .name = "a zero-width non-joiner"},
    {.first = 0x200D, .last = 0x200D, .name = "a zero-width joiner"},
    {.first = 0x200E, .last = 0x200F, .name = "a direction mark"},
    {.first = 0x2028, .last = 0x2029, .name = "a line or paragraph separator"},
    {.first = 0x202A, .last = 0x202E, .name = "a direction mark"},
    {.first = 0x202F, .last = 0x202F, .name = "a narrow no-break space", .is_space = true},
    {.first = 0x2060, .last = 0x2064, .name = "a word joiner or an invisible operator"},
    {.first = 0x2066, .last = 0x2069, .name = "a direction mark"},
    {.first = 0x3000, .last = 0x3000, .name = "an ideographic space", .is_space = true},
    {.first = 0xFEFF, .last = 0xFEFF, .name = "a byte order mark"},
});

const Invisible* find_invisible(char32_t character) {
  const auto found = std::ranges::find_if(
      kInvisibles, [&](const Invisible& range) { return character >= range.first && character <= range.last; });
  return found == kInvisibles.end() ? nullptr : &*found;
}

}  // namespace

bool has_no_width(char32_t character) {
  const Invisible* invisible = find_invisible(character);
  return invisible != nullptr && !invisible->is_space;
}

std::string code_point(char32_t character) {
  std::string digits;
  for (; character != 0 || digits.size() < 4; character >>= 4U)
    digits.insert(0, 1, "0123456789ABCDEF"[character & 15U]);
  return "U+" + digits;
}

std::string describe_invisible(std::string_view text) {
  std::size_t position = 1;
  for (; !text.empty() && utf8::sequence_length(text.front()) <= text.size(); ++position) {
    const char* at = text.data();
    const char32_t character = utf8::decode(at);
    text.remove_prefix(static_cast<std::size_t>(at - text.data()));
    if (const Invisible* invisible = find_invisible(character)) {
      return concat({invisible->name, " (", code_point(character), ") at position ", position});
    }
  }
  return "";
}

}  // namespace rowtree
