#include "formats/xml/mending.h"

#include <algorithm>

#include "base/text.h"
#include "base/utf8.h"

namespace rowtree::xml {
namespace {

constexpr char32_t kFirstHigh = 0xD800;
constexpr char32_t kFirstLow = 0xDC00;
constexpr char32_t kHalves = 0x400;
/// Of the second half of a pair, leading zeros included.
constexpr std::ptrdiff_t kLongestReference = 16;

/// HTML's own list is loaded only for `repair`. These are the names that documents mostly take from it.
bool is_usual_html_entity(std::string_view name) {
  return has_word("acute grave circ uml tilde cedil ring slash", name.substr(1)) ||
         has_word(
             "nbsp shy copy reg trade euro pound yen cent sect para deg middot bull hellip ndash mdash lsquo rsquo "
             "ldquo rdquo bdquo laquo raquo szlig aelig AElig oelig times plusmn micro sup2 sup3 frac12 rarr",
             name);
}

const char* mend_number(Cursor& cursor, const char* from, const Reference& reference, Buffer& out) {
  const bool is_high = reference.character - kFirstHigh < kHalves;
  const char* const next = reference.end;
  if (is_high && cursor.repairs->is_on() && (next == cursor.end || *next == '&')) {
    const char* const stop = next + std::min(cursor.end - next, kLongestReference);
    const Reference low = next == stop ? Reference{.kind = Reference::Kind::incomplete} : scan_reference(next, stop);
    if (low.kind == Reference::Kind::incomplete && stop - next < kLongestReference && !cursor.is_final())
      return nullptr;
    if (low.kind == Reference::Kind::forbidden && low.character - kFirstLow < kHalves) {
      cursor.mends(Flaw::surrogate_pair, from, PaddedView(from, low.end));
      utf8::append(out, 0x10000 + (reference.character - kFirstHigh) * kHalves + (low.character - kFirstLow));
      return low.end;
    }
  }
  if (cursor.mends(Flaw::control_character, from, PaddedView(from, next))) return next;
  fail_reference(cursor, from, reference,
                 cursor.repairs->remedies(is_high ? Flaw::surrogate_pair : Flaw::control_character));
}

}  // namespace

const char* skip_forbidden(Cursor& cursor, const char* at) {
  const PaddedView character(at, utf8::sequence_length(*at));
  if (!cursor.mends(Flaw::control_character, at, character)) {
    fail_forbidden(cursor, at, cursor.repairs->remedies(Flaw::control_character));
  }
  return at + character.size();
}

PaddedView without_forbidden(Cursor& cursor, PaddedView text, Buffer& out) {
  const char* const end = text.data() + text.size();
  const char* from = text.data();
  const char* at = find_forbidden(from, end);
  if (at == end) return text;
  out.clear();
  for (; at < end; at = find_forbidden(from, end)) {
    out.append(PaddedView(from, at));
    from = skip_forbidden(cursor, at);
  }
  out.append(PaddedView(from, end));
  return out.view();
}

const char* mend_reference(Cursor& cursor, const char* from, const Reference& reference, const Dtd& dtd, Buffer& out) {
  cursor.check_token_size(reference.end);
  if (reference.kind == Reference::Kind::forbidden) return mend_number(cursor, from, reference, out);
  const PaddedView written(from, reference.end);
  if (reference.kind == Reference::Kind::entity) {
    if (const std::string_view text = cursor.repairs->html_text(written); !text.empty()) {
      cursor.mends(Flaw::html_entity, from, written);
      out.append(text);
      return reference.end;
    }
    // With a DTD it is surely an entity, and to keep its name as text would give a wrong value.
    if (dtd.is_declared || !cursor.repairs->is_on()) {
      const bool is_html = is_usual_html_entity(written.substr(1, written.size() - 2));
      std::vector<Remedy> remedies;
      if (is_html || !dtd.is_declared) remedies = cursor.repairs->remedies(Flaw::html_entity);
      remedies.emplace_back("dtd", "gives the DTD that declares it");
      if (dtd.is_declared) std::ranges::reverse(remedies);
      cursor.fail(from, "XML_UNDEFINED_ENTITY",
                  {"the entity ", excerpt(written), " is not declared, and nothing external is opened"}, remedies);
    }
  }
  if (!cursor.mends(Flaw::bare_ampersand, from, written)) {
    fail_reference(cursor, from, reference, cursor.repairs->remedies(Flaw::bare_ampersand));
  }
  out.push('&');
  return from + 1;
}

std::size_t loose_doctype_size(PaddedView text) {
  const char* const end = text.data() + text.size();
  std::size_t at = text.find_first_of("[>");
  // What follows may be the root, which a search for the end must not swallow.
  const std::size_t first_end_tag = text.find("</");
  for (; at < first_end_tag && text[at] != '>'; at = text.find(']', at + 1)) {
    const char* const next = skip_spaces(text.data() + at + 1, end);
    if (text[at] == ']' && next < end && *next == '>') return static_cast<std::size_t>(next + 1 - text.data());
  }
  return at < first_end_tag ? at + 1 : 0;
}

}  // namespace rowtree::xml
