// Functions on strings (Functions and Operators 7.2 to 7.5).
// Speed: warm
#include <algorithm>
#include <array>
#include <cmath>
#include <cstring>
#include <limits>
#include <map>

#include "base/text.h"
#include "base/utf8.h"
#include "xpath/casts.h"
#include "xpath/functions/function.h"
#include "xsd/values/text.h"

namespace rowtree::xpath {
namespace {

constexpr std::size_t kAbsent = std::string_view::npos;

bool is_ascii(char byte) { return static_cast<unsigned char>(byte) < 0x80; }

std::string_view take_character(std::string_view& rest) {
  const std::string_view character = rest.substr(0, utf8::sequence_length(rest[0]));
  rest.remove_prefix(character.size());
  return character;
}

/// Where the second argument begins in the first. Unlike `find`, `memmem` takes linear time on any text.
std::size_t place_of(const Call& call) {
  call.check_collation(2);
  const std::string_view text = call.text(0);
  const std::string_view part = call.text(1);
  if (part.empty()) return 0;
  const void* found = memmem(text.data(), text.size(), part.data(), part.size());
  return found == nullptr ? kAbsent : static_cast<std::size_t>(static_cast<const char*>(found) - text.data());
}

void concatenate(Call& call) {
  std::string text;
  for (std::size_t place = 0; place < call.size(); ++place) {
    if (const Item* item = call.item(place)) text += call.text_of(*item);
    Call::check_length(text.size());
  }
  call.give_copy(text);
}

void join(Call& call) {
  std::string text;
  for (const Item& item : call[0]) {
    if (&item != call[0].data()) text += call.text(1);
    text += item.text();
    Call::check_length(text.size());
  }
  call.give_copy(text);
}

void substring(Call& call) {
  const auto whole = [&](std::size_t place) { return rounded(call[place][0], Round::half_up, 0, call.arena()).real; };
  const double first = whole(1);
  const double end = call.size() > 2 ? first + whole(2) : std::numeric_limits<double>::infinity();
  std::string_view rest = call.text(0);
  double position = 1;
  for (; !rest.empty() && !(position >= first); ++position) take_character(rest);
  const std::string_view start = rest;
  for (; !rest.empty() && position < end; ++position) take_character(rest);
  call.give_view(start.substr(0, start.size() - rest.size()));
}

void normalize_space(Call& call) {
  std::string scratch;
  const std::string_view text = xsd::normalize(call.text(0), xsd::Whitespace::collapse, scratch);
  scratch.empty() && !text.empty() ? call.give_view(text) : call.give_copy(text);
}

void change_case(Call& call, bool to_upper) {
  const std::string_view text = call.text(0);
  if (!std::ranges::all_of(text, is_ascii)) {
    call.give_copy(call.evaluator.host.change_case(text, to_upper));
    return;
  }
  std::string changed(text);
  for (char& byte : changed) {
    if (is_letter(byte)) byte = static_cast<char>(to_upper ? byte & ~0x20 : byte | 0x20);
  }
  changed == text ? call.give_view(text) : call.give_copy(changed);
}

void translate(Call& call) {
  std::map<std::string_view, std::string_view> replacements;
  for (std::string_view from = call.text(1), to = call.text(2); !from.empty();) {
    const std::string_view character = take_character(from);
    replacements.try_emplace(character, to.empty() ? to : take_character(to));
  }
  call.evaluator.work.spend(call.text(0).size() + call.text(1).size());
  std::string text;
  for (std::string_view rest = call.text(0); !rest.empty();) {
    const std::string_view character = take_character(rest);
    const auto found = replacements.find(character);
    text += found == replacements.end() ? character : found->second;
  }
  call.give_copy(text);
}

void to_codepoints(Call& call) {
  const std::string_view text = call.text(0);
  for (const char* at = text.data(); at < text.data() + text.size();)
    call.give_integer(std::uint32_t{utf8::decode(at)});
}

void from_codepoints(Call& call) {
  Buffer text;
  for (const Item& item : call[0]) {
    const std::int64_t code = item.is_long ? 0 : item.whole;
    const bool is_allowed = code == '\t' || code == '\n' || code == '\r' || (code >= ' ' && code < 0xD800) ||
                            (code >= 0xE000 && code < 0xFFFE) || (code >= 0x10000 && code <= 0x10FFFF);
    if (!is_allowed) raise("FOCH0001", {describe(item), " is not an XML character"});
    utf8::append(text, static_cast<char32_t>(code));
  }
  call.give_copy(text.view());
}

void compare_texts(Call& call) {
  call.check_collation(2);
  const int order = call.text(0).compare(call.text(1));
  if (!call[0].empty() && !call[1].empty()) call.give_integer(std::clamp(order, -1, 1));
}

/// Escapes what is not printable ASCII, and of that `also`.
void escape_uri(Call& call, std::string_view also) {
  constexpr std::string_view kDigits = "0123456789ABCDEF";
  std::string text;
  for (const char byte : call.text(0)) {
    const auto code = static_cast<unsigned char>(byte);
    if (code >= ' ' && code <= '~' && !also.contains(byte))
      text += byte;
    else
      text += {'%', kDigits[code / 16U], kDigits[code % 16U]};
  }
  Call::check_length(text.size());
  call.give_copy(text);
}

constexpr auto kFunctions = std::to_array<Function>({
    {"string", "item?", Shape::text,
     [](Call& call) { call.give_view(call[0].empty() ? "" : call.text_of(call[0][0])); }, Implied::context_item},
    {"concat", "anyAtomicType? anyAtomicType?", Shape::text, concatenate},
    {"string-join", "string* string", Shape::text, join},
    {"substring", "string? double | double", Shape::text, substring},
    {"string-length", "string?", Shape::other,
     [](Call& call) { call.give_integer(utf8::count_characters(call.text(0))); }, Implied::context_text},
    {"normalize-space", "string?", Shape::text, normalize_space, Implied::context_text},
    {"upper-case", "string?", Shape::text, [](Call& call) { change_case(call, true); }},
    {"lower-case", "string?", Shape::text, [](Call& call) { change_case(call, false); }},
    {"translate", "string? string string", Shape::text, translate},
    {"contains", "string? string? | string", Shape::boolean,
     [](Call& call) { call.give_boolean(place_of(call) != kAbsent); }},
    {"starts-with", "string? string? | string", Shape::boolean,
     [](Call& call) {
       call.check_collation(2);
       call.give_boolean(call.text(0).starts_with(call.text(1)));
     }},
    {"ends-with", "string? string? | string", Shape::boolean,
     [](Call& call) {
       call.check_collation(2);
       call.give_boolean(call.text(0).ends_with(call.text(1)));
     }},
    {"substring-before", "string? string? | string", Shape::text,
     [](Call& call) {
       const std::size_t place = place_of(call);
       call.give_view(call.text(0).substr(0, place == kAbsent ? 0 : place));
     }},
    {"substring-after", "string? string? | string", Shape::text,
     [](Call& call) {
       const std::size_t place = place_of(call);
       call.give_view(place == kAbsent ? "" : call.text(0).substr(place + call.text(1).size()));
     }},
    {"string-to-codepoints", "string?", Shape::other, to_codepoints},
    {"codepoints-to-string", "integer*", Shape::text, from_codepoints},
    {"compare", "string? string? | string", Shape::other, compare_texts},
    {"codepoint-equal", "string? string?", Shape::boolean,
     [](Call& call) {
       if (!call[0].empty() && !call[1].empty()) call.give_boolean(call.text(0) == call.text(1));
     }},
    {"encode-for-uri", "string?", Shape::text, [](Call& call) { escape_uri(call, " !\"#$%&'()*+,/:;<=>?@[\\]^`{|}"); }},
    {"iri-to-uri", "string?", Shape::text, [](Call& call) { escape_uri(call, " \"<>\\^`{|}"); }},
    {"escape-html-uri", "string?", Shape::text, [](Call& call) { escape_uri(call, ""); }},
    {"default-collation", "", Shape::text, [](Call& call) { call.give_view(kCodepointCollation); }},
});

}  // namespace

std::span<const Function> text_functions() { return kFunctions; }

}  // namespace rowtree::xpath
