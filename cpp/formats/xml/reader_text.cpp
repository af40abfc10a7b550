// Content other than tags and plain text: references, line endings, CDATA, comments and processing instructions.
// Speed: hot
#include "base/hints.h"
#include "base/utf8.h"
#include "formats/xml/mending.h"
#include "formats/xml/reader.h"
#include "formats/xml/syntax.h"

namespace rowtree::xml {
namespace {

constexpr std::string_view kCdataCloser = "]]>";

/// Whether the text holds, or may yet turn out to hold, the "]]>" that character data may not.
bool may_close_cdata(const Cursor& cursor, const char* at) {
  const PaddedView rest(at, cursor.end);
  return rest.starts_with(kCdataCloser) || (kCdataCloser.starts_with(rest) && !cursor.is_final());
}

bool has_carriage_return(PaddedView text) {
  const char* const end = text.data() + text.size();
  return simd::find(text.data(), end, [](simd::Bytes bytes) { return bytes == '\r'; }) != end;
}

}  // namespace

/// Goes on from `at`, where plain text stopped. The piece ends before anything that needs a step of its own, errors
/// included, so that the same text comes before an error however the input is cut.
Event Reader::read_rewritten_text(const char* at) {
  const char* const end = cursor_.end;
  const char* uncopied = cursor_.at;
  rewritten_.clear();
  text_kind_ = TextKind::literal;
  for (; at < end && *at != '<'; at = skip_plain_text(at, end)) {
    if (*at == '&') {
      const Reference reference = scan_reference(at, end);
      const auto size = static_cast<std::size_t>(reference.end - at);
      if (reference.kind != Reference::Kind::character || size > cursor_.max_token_bytes()) break;
      rewritten_.append(PaddedView(uncopied, at));
      utf8::append(rewritten_, reference.character);
      text_kind_ = TextKind::escaped;
      uncopied = at = reference.end;
    } else if (*at == '\r' && !cursor_.in_entity()) {
      if (at + 1 == end && !cursor_.is_final()) break;
      rewritten_.append(PaddedView(uncopied, at));
      uncopied = ++at;
      if (at == end || *at != '\n') rewritten_.push('\n');
    } else {
      if (*at == ']' ? may_close_cdata(cursor_, at) : is_forbidden(at)) break;
      ++at;
    }
  }
  if (at == cursor_.at) return read_text_obstacle();
  text_ = PaddedView(uncopied, at);
  if (!rewritten_.empty()) {
    rewritten_.append(text_);
    text_ = rewritten_.view();
  }
  cursor_.at = at;
  return Event::text;
}

ROWTREE_COLD Event Reader::read_text_obstacle() {
  const char* const at = cursor_.at;
  if (*at != '&') {
    if (is_forbidden(at)) {
      cursor_.at = skip_forbidden(cursor_, at);
      return kNoEvent;
    }
    if (!cursor_.rest().starts_with(kCdataCloser)) return wait_for(Token::none);
    cursor_.fail(at, "XML_SYNTAX", {"text may not contain \"]]>\": write ]]&gt;"});
  }
  const Reference reference = scan_reference(at, cursor_.end);
  if (reference.kind == Reference::Kind::incomplete) return wait_for(Token::reference);
  cursor_.check_token_size(reference.end);
  cursor_.at = reference.end;
  if (reference.kind == Reference::Kind::entity && dtd_.enter_entity(cursor_, at, open_.size())) return kNoEvent;
  rewritten_.clear();
  const char* const next = mend_reference(cursor_, at, reference, dtd_, rewritten_);
  cursor_.at = next == nullptr ? at : next;
  if (next == nullptr) return wait_for(Token::none);
  text_ = rewritten_.view();
  text_kind_ = TextKind::escaped;
  return text_.empty() ? kNoEvent : Event::text;
}

ROWTREE_COLD void Reader::leave_entity() {
  if (open_.size() > cursor_.outer_elements) {
    cursor_.fail(cursor_.at, "XML_MISMATCHED_TAG", {"the element ", excerpt(name_of(open_.back())), " is not closed"});
  }
  cursor_.leave();
}

/// Reads what begins with "<!" or "<?".
Event Reader::read_markup() {
  constexpr std::string_view kComment = "<!--";
  constexpr std::string_view kCdata = "<![CDATA[";
  const PaddedView rest = cursor_.rest();
  if (rest[1] == '?') return read_delimited(Token::instruction);
  if (rest.starts_with(kComment)) return read_delimited(Token::comment);
  if (rest.starts_with(kCdata)) {
    if (open_.empty())
      cursor_.fail(cursor_.at, "XML_SYNTAX", {"a CDATA section is allowed only inside the root element"});
    return read_delimited(Token::cdata);
  }
  if (kComment.starts_with(rest) || kCdata.starts_with(rest)) return wait_for(Token::none);
  return read_doctype();
}

Event Reader::read_delimited(Token token) {
  const PaddedView whole(cursor_.at, TokenEnd(token).find(cursor_.rest()));
  if (whole.empty()) return wait_for(token);
  cursor_.check_token_size(cursor_.at += whole.size());
  // A forbidden character in a declaration or a target is past repair, so these are checked first.
  if (token == Token::instruction) {
    if (is_xml_declaration(whole) && open_.empty()) {
      read_declaration(whole);
      return kNoEvent;
    }
    check_instruction(cursor_, whole);
  }
  const PaddedView sound = without_forbidden(cursor_, whole, mended_);
  if (token == Token::instruction && (!options_.gives_all || !has_root_)) {
    keep_in_prolog(sound);
    return kNoEvent;
  }
  if (token == Token::comment) {
    check_comment(cursor_, whole);
    if (!options_.comments || open_.empty()) return kNoEvent;
  }
  const std::size_t opener = std::string_view(token == Token::comment ? "<!--" : "<![CDATA[").size();
  text_ = token == Token::instruction ? sound.slice(2, sound.size() - 4)
                                      : sound.slice(opener, sound.size() - opener - kCdataCloser.size());
  // Hyphens that a removed character kept apart cannot be written as a comment again.
  if (token == Token::comment && sound.size() < whole.size() && (text_.contains("--") || text_.ends_with('-'))) {
    return kNoEvent;
  }
  if (!cursor_.in_entity() && has_carriage_return(text_)) {
    rewritten_.clear();
    append_with_line_feeds(rewritten_, text_);
    text_ = rewritten_.view();
  }
  text_kind_ = TextKind::escaped;
  if (token != Token::cdata) return token == Token::comment ? Event::comment : Event::instruction;
  return text_.empty() ? kNoEvent : Event::text;
}

}  // namespace rowtree::xml
