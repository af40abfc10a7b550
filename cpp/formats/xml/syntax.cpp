#include "formats/xml/syntax.h"

#include <algorithm>
#include <cstddef>
#include <optional>

#include "base/utf8.h"

namespace rowtree::xml {
namespace {

constexpr char32_t kHighestCharacter = 0x10FFFF;

/// The length of a character that its first bytes show to be allowed anywhere in a name, else 0. That covers most
/// scripts: U+0400 to U+1FFF, and U+3040 to U+D7FF.
std::size_t common_letter_length(const char* at) {
  const auto lead = static_cast<unsigned char>(*at);
  if (lead >= 0xD0 && lead <= 0xDF) return 2;
  return lead >= 0xE0 && lead <= 0xED && lead != 0xE2 && (lead != 0xE3 || at[1] != '\x80') ? 3 : 0;
}

bool is_character(char32_t character) {
  if (character < ' ') return is_space(static_cast<char>(character));
  if (character < 0x10000) return character < 0xD800 || (character >= 0xE000 && character <= 0xFFFD);
  return character <= kHighestCharacter;
}

/// 16 for what is no digit.
unsigned digit_value(char byte) { return is_hex_digit(byte) ? static_cast<unsigned>(hex_value(byte)) : 16; }

/// `from` is past the `&#`.
Reference scan_character_reference(const char* from, const char* end) {
  const unsigned base = from < end && *from == 'x' ? 16 : 10;
  const char* const digits = base == 16 ? from + 1 : from;
  const char* at = digits;
  char32_t character = 0;
  for (; at < end && digit_value(*at) < base; ++at) {
    character = std::min<char32_t>(character * base + digit_value(*at), kHighestCharacter + 1);
  }
  if (at == end) return {.kind = Reference::Kind::incomplete, .end = at};
  if (at == digits || *at != ';') return {.kind = Reference::Kind::malformed, .end = at};
  return {is_character(character) ? Reference::Kind::character : Reference::Kind::forbidden, character, at + 1};
}

/// Reads ` name="value"` if that is what comes next.
std::optional<std::string_view> read_pseudo_attribute(Cursor& cursor, const char*& from, const char* end,
                                                      std::string_view name) {
  const char* at = skip_spaces(from, end);
  if (at == from || !PaddedView(at, end).starts_with(name)) return std::nullopt;
  at = skip_spaces(at + name.size(), end);
  if (*at != '=') cursor.fail_expected(at, "\"=\"");
  at = skip_spaces(at + 1, end);
  if (*at != '"' && *at != '\'') cursor.fail_expected(at, "a value in quotes");
  const char* const close = std::find(at + 1, end, *at);
  if (close == end) cursor.fail_expected(close, "the closing quote");
  from = close + 1;
  return PaddedView(at + 1, close);
}

bool is_version(std::string_view text) {
  return text.size() > 2 && text.starts_with("1.") && std::ranges::all_of(text.substr(2), is_digit);
}

bool is_encoding_name(std::string_view text) {
  const char* const end = text.data() + text.size();
  return !text.empty() && text.front() >= 'A' && text.front() != '_' && skip_ascii_name(text.data(), end) == end;
}

}  // namespace

const char* skip_many_spaces(const char* from, const char* end) { return skip_indentation(from, end); }

const char* skip_unicode_ncname(const char* from, const char* end) {
  const char* at = from;
  while (at < end) {
    if (const std::size_t length = common_letter_length(at); length != 0) {
      at += length;
      continue;
    }
    const char* next = at;
    if (at > from && static_cast<unsigned char>(*at) < 0x80) {
      at = skip_ascii_name(at, end);
      if (static_cast<unsigned char>(*at) < 0x80) break;
    } else if (at == from ? is_name_start(utf8::decode(next)) : is_name_character(utf8::decode(next))) {
      at = next;
    } else {
      break;
    }
  }
  return at;
}

const char* scan_unusual_name(Cursor& cursor, const char* from, Name& name) {
  const char* local = from;
  const char* stop = skip_ncname(from, cursor.end);
  if (stop > from && stop < cursor.end && *stop == ':') {
    local = stop + 1;
    stop = skip_ncname(local, cursor.end);
  }
  if (stop < cursor.end) {
    if (*stop == ':') cursor.fail(stop, "XML_NAMESPACE", {"a name may have only one colon, and that after a prefix"});
    if (stop == local) {
      cursor.fail_expected(stop, from[-1] == '<' && stop == from ? "a name (a plain \"<\" is written &lt;)" : "a name");
    }
  }
  name.qualified = PaddedView(from, stop);
  name.local_start = static_cast<std::uint32_t>(local - from);
  return stop;
}

Reference scan_unusual_reference(const char* from, const char* end) {
  const PaddedView rest(from, end);
  if (rest.starts_with("&#")) return scan_character_reference(from + 2, end);
  if (rest.starts_with("&apos;")) return {Reference::Kind::character, '\'', from + 6};
  const char* const stop = skip_unicode_ncname(from + 1, end);
  if (stop == end) return {.kind = Reference::Kind::incomplete, .end = stop};
  if (stop == from + 1 || *stop != ';') return {.kind = Reference::Kind::malformed, .end = stop};
  return {.kind = Reference::Kind::entity, .end = stop + 1};
}

void fail_reference(Cursor& cursor, const char* from, const Reference& reference, Remedies remedies) {
  cursor.check_token_size(reference.end);
  const std::string written = excerpt(PaddedView(from, reference.end));
  if (reference.kind == Reference::Kind::forbidden) {
    cursor.fail(from, "XML_INVALID_CHARACTER", {written, " refers to a character that XML 1.0 does not allow"},
                remedies);
  }
  cursor.fail(from, "XML_SYNTAX",
              {written, " is not a complete reference; a plain ",
               *from == '&' ? "\"&\" is written &amp;" : "\"%\" is written &#37;"},
              remedies);
}

void fail_forbidden(Cursor& cursor, const char* at, std::vector<Remedy> remedies) {
  const char* next = at;
  const char32_t character = utf8::decode(next);
  std::string code;
  for (unsigned shift = 16; shift > 0; shift -= 4) code += "0123456789ABCDEF"[character >> (shift - 4) & 0x0FU];
  if (character == 0) remedies.emplace(remedies.begin(), "encoding", "is needed if the file is UTF-16");
  cursor.fail(at, "XML_INVALID_CHARACTER", {"XML 1.0 does not allow the character U+", code}, remedies);
}

const char* find_forbidden(const char* from, const char* end) {
  const auto is_suspect = [](simd::Bytes bytes) { return ((bytes < ' ') & (bytes != '\n')) | (bytes == 0xEF); };
  while ((from = simd::find(from, end, is_suspect)) < end && !is_forbidden(from)) ++from;
  return from;
}

void check_characters(Cursor& cursor, PaddedView text) {
  const char* const end = text.data() + text.size();
  if (const char* const at = find_forbidden(text.data(), end); at < end) fail_forbidden(cursor, at);
}

void append_with_line_feeds(Buffer& out, PaddedView text) {
  const char* const end = text.data() + text.size();
  for (const char* from = text.data(); from < end; ++from) {
    const char* const stop = simd::find(from, end, [](simd::Bytes bytes) { return bytes == '\r'; });
    out.append(PaddedView(from, stop));
    if (stop < end && (stop + 1 == end || stop[1] != '\n')) out.push('\n');
    from = stop;
  }
}

void check_comment(Cursor& cursor, PaddedView comment) {
  const char* const closer = comment.data() + comment.size() - std::string_view("-->").size();
  const char* at = comment.data() + std::string_view("<!--").size();
  for (; (at = simd::find(at, closer, [](simd::Bytes bytes) { return bytes == '-'; })) < closer; ++at) {
    if (at[1] == '-') cursor.fail(at, "XML_SYNTAX", {"a comment may not contain \"--\""});
  }
}

void check_instruction(Cursor& cursor, PaddedView instruction) {
  const char* const closer = instruction.data() + instruction.size() - 2;
  const char* const target = instruction.data() + 2;
  const char* const stop = skip_unicode_ncname(target, closer);
  if (stop == target) cursor.fail_expected(stop, "the name of a processing instruction");
  if (stop < closer && !is_space(*stop)) cursor.fail_expected(stop, "a space or \"?>\"");
  if (find_word("xml|", PaddedView(target, stop)) == 0) {
    cursor.fail(instruction.data(), "XML_SYNTAX",
                {"an XML declaration is written \"<?xml\" and must be at the very start of the file"});
  }
}

bool is_xml_declaration(PaddedView instruction) {
  return instruction.starts_with("<?xml") && instruction.size() > 5 &&
         (is_space(instruction[5]) || instruction[5] == '?');
}

XmlDeclaration read_xml_declaration(Cursor& cursor, PaddedView declaration) {
  const char* const closer = declaration.data() + declaration.size() - 2;
  const char* at = declaration.data() + std::string_view("<?xml").size();
  const auto check = [&cursor](bool is_valid, std::string_view value, const char* what) {
    if (!is_valid) cursor.fail(value.data(), "XML_SYNTAX", {excerpt(value), " is not ", what});
  };
  const auto version = read_pseudo_attribute(cursor, at, closer, "version");
  if (!version) cursor.fail_expected(skip_spaces(at, closer), "version=\"1.0\"");
  check(is_version(*version), *version, "a version of XML, such as \"1.0\"");
  const auto encoding = read_pseudo_attribute(cursor, at, closer, "encoding");
  if (encoding) check(is_encoding_name(*encoding), *encoding, "the name of an encoding");
  const auto standalone = read_pseudo_attribute(cursor, at, closer, "standalone");
  if (standalone) check(standalone == "yes" || standalone == "no", *standalone, R"("yes" or "no")");
  at = skip_spaces(at, closer);
  if (at < closer) cursor.fail_expected(at, "\"?>\", after version, encoding and standalone in that order,");
  return {.encoding = encoding.value_or(""), .is_standalone = standalone == "yes"};
}

}  // namespace rowtree::xml
