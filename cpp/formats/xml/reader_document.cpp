// What stands before and after the root element, and what the reader does when its text runs out.
#include <algorithm>
#include <string>
#include <utility>

#include "base/hints.h"
#include "formats/json/reader.h"
#include "formats/xml/dtd_parser.h"
#include "formats/xml/mending.h"
#include "formats/xml/reader.h"
#include "formats/xml/syntax.h"

namespace rowtree::xml {

Reader::Reader(Input& input, const ReaderOptions& options)
    : cursor_(input, options.limits.max_record_bytes, options.dtd.size(), repairs_),
      options_(options),
      repairs_(options) {
  rewritten_.reserve(0);
  if (input.source().format != "json") return;
  state_ = State::json;
  json_ = std::make_unique<json::Reader>(*this);
}

Reader::~Reader() = default;

ROWTREE_APART Event Reader::read_other() { return state_ == State::waiting ? resume() : read_outside_root(); }

Event Reader::read_outside_root() {
  cursor_.token = cursor_.at = skip_spaces(cursor_.at, cursor_.end);
  const PaddedView rest = cursor_.rest();
  if (rest.empty()) return reach_end();
  const bool is_prolog = state_ == State::prolog;
  if (is_forbidden(cursor_.at)) {
    cursor_.at = skip_forbidden(cursor_, cursor_.at);
    return kNoEvent;
  }
  if (constexpr std::string_view kByteOrderMark = "\uFEFF"; rest.starts_with(kByteOrderMark) && !is_prolog) {
    if (!repairs_.is_on()) begin_further_document("the byte order mark of another file occurs here");
    cursor_.at += kByteOrderMark.size();
    return kNoEvent;
  }
  if (rest[0] != '<') {
    cursor_.fail_expected(cursor_.at,
                          is_prolog ? "the \"<\" that begins an XML document" : "nothing after the root element");
  }
  if (rest.size() == 1) return wait_for(Token::none);
  if (rest[1] == '!' || rest[1] == '?') return read_markup();
  if (rest[1] == '/') cursor_.fail(cursor_.at, "XML_MISMATCHED_TAG", {"this end tag has no start tag"});
  if (std::exchange(has_root_, true) && !cursor_.mends(Flaw::extra_root, cursor_.at)) {
    begin_further_document("a second root element starts here");
  }
  if (is_prolog && !has_doctype_) DtdParser(cursor_, dtd_, options_.dtd, options_.diagnostics).read_external_subset();
  state_ = State::content;
  return kNoEvent;
}

/// It has a prolog of its own, and is counted at its root.
void Reader::begin_further_document(const char* cause) {
  if (!repairs_.is_on()) {
    cursor_.fail(cursor_.token, "XML_SYNTAX", {cause, ", but a file may hold only one document"},
                 repairs_.remedies(Flaw::extra_root));
  }
  state_ = State::prolog;
  has_doctype_ = false;
  dtd_ = Dtd();
}

void Reader::read_declaration(PaddedView declaration) {
  if (state_ == State::epilog) {
    begin_further_document("another XML declaration occurs here");
  } else if (position().byte_offset != 0 && !cursor_.mends(Flaw::late_declaration, cursor_.token)) {
    cursor_.fail(
        cursor_.token, "XML_SYNTAX",
        {"an XML declaration must be at the very start of the file, with not even a space or a blank line before it"},
        repairs_.remedies(Flaw::late_declaration));
  }
  const XmlDeclaration found = read_xml_declaration(cursor_, declaration);
  dtd_.is_standalone = found.is_standalone;
  const std::string encoding = found.encoding.empty() ? "utf-8" : lower_case(found.encoding);
  if (!has_root_) encoding_ = encoding;
  // The file is decoded as a whole. Other encodings in UTF-8 fail by themselves, but not the other way round.
  if (encoding == encoding_ || encoding_.empty() || encoding_ == "utf-8") return;
  cursor_.fail(cursor_.token, "SOURCE_ENCODING",
               {"this document is in ", encoding, " and the first in ", encoding_, ", so they must be separate files"});
}

/// Reads what begins with "<!", and is neither a comment nor CDATA.
Event Reader::read_doctype() {
  constexpr std::string_view kOpener = "<!doctype";
  const PaddedView rest = cursor_.rest();
  if (!kOpener.starts_with(lower_case(rest.substr(0, kOpener.size())))) {
    cursor_.fail(cursor_.at, "XML_SYNTAX", {"\"<!\" must begin \"<!--\", \"<![CDATA[\" or \"<!DOCTYPE\", in capitals"});
  }
  if (rest.size() < kOpener.size()) return wait_for(Token::none);
  if (state_ == State::epilog) begin_further_document("a DOCTYPE follows the root element");
  if (state_ != State::prolog || has_doctype_) {
    cursor_.fail(cursor_.at, "XML_SYNTAX", {"a DOCTYPE is allowed only once, before the root element"});
  }
  std::size_t size = TokenEnd(Token::doctype).find(rest);
  if (size == 0 && !cursor_.input().at_end() && rest.size() <= cursor_.max_token_bytes())
    return wait_for(Token::doctype);
  // A stray quote hides the end, and parsing finds the place.
  if (size == 0) size = rest.size();
  has_doctype_ = true;
  if (const std::size_t broken = broken_doctype_size(std::min(size, cursor_.max_token_bytes())); broken > 0) {
    cursor_.at += broken;
    dtd_.is_declared = true;
    DtdParser(cursor_, dtd_, options_.dtd, options_.diagnostics).read_external_subset();
    return kNoEvent;
  }
  cursor_.check_token_size(cursor_.at + size);
  const char* const window_end = std::exchange(cursor_.end, cursor_.at + size);
  DtdParser(cursor_, dtd_, options_.dtd, options_.diagnostics).read_doctype();
  cursor_.end = window_end;
  keep_in_prolog(rest.substr(0, size));
  return kNoEvent;
}

void Reader::keep_in_prolog(std::string_view markup) {
  if (!has_root_ && prolog_.size() + markup.size() <= cursor_.max_token_bytes()) {
    prolog_ += concat({prolog_.empty() ? "" : "\n", markup});
  } else if (skipped_instruction_line_ == 0) {
    skipped_instruction_line_ = position().line;
  }
}

/// Tries the DOCTYPE in the next `size` bytes. Gives how many to skip if it is broken and mended, and 0 if it is sound
/// or past mending.
std::size_t Reader::broken_doctype_size(std::size_t size) {
  const std::size_t loose_size = loose_doctype_size(cursor_.rest().slice(0, size));
  if (options_.repair == Repair::not_offered || loose_size == 0) return 0;
  Repairs none({});
  Cursor trial = cursor_;
  trial.repairs = &none;
  trial.end = trial.at + size;
  Dtd dtd;
  dtd.is_standalone = dtd_.is_standalone;
  try {
    DtdParser(trial, dtd, {}, {}).read_doctype();
    return 0;
  } catch (Error& error) {
    if (!std::string_view(error.code).starts_with("XML_")) return 0;
    if (cursor_.mends(Flaw::broken_doctype, cursor_.at)) return loose_size;
    error.remedies = repairs_.remedies(Flaw::broken_doctype);
    throw;
  }
}

Event Reader::reach_end() {
  if (cursor_.in_entity()) {
    leave_entity();
    return kNoEvent;
  }
  if (state_ != State::epilog || !cursor_.input().at_end()) return wait_for(Token::none);
  repairs_.publish();
  return Event::done;
}

ROWTREE_APART Event Reader::wait_for(Token token) {
  if (cursor_.in_entity()) cursor_.fail(cursor_.at, "XML_SYNTAX", {describe(token), " is not closed"});
  locate_open_elements();
  if (token != Token::none) cursor_.check_token_size(cursor_.end);
  if (cursor_.input().is_broken()) cursor_.input().fail_bad_byte(cursor_.locate(cursor_.end));
  if (cursor_.input().at_end()) fail_truncated(token);
  repairs_.publish();
  cursor_.release();
  awaited_ = TokenEnd(token);
  state_after_waiting_ = std::exchange(state_, State::waiting);
  return Event::need_input;
}

ROWTREE_APART Event Reader::resume() {
  cursor_.load();
  const PaddedView rest = cursor_.rest();
  if (!cursor_.is_final() && rest.size() <= cursor_.max_token_bytes() && awaited_.find(rest) == 0) {
    return Event::need_input;
  }
  state_ = state_after_waiting_;
  return kNoEvent;
}

PaddedView Reader::source_since(std::uint64_t offset) const {
  const Input& input = cursor_.input();
  if (cursor_.in_entity() || offset < input.offset()) return PaddedView(cursor_.at, cursor_.at);
  return PaddedView(input.window().data() + (offset - input.offset()), cursor_.at);
}

bool Reader::waits_at(const char* at) {
  return !cursor_.is_final() && at >= cursor_.end && wait_for(Token::none) == Event::need_input;
}

void Reader::fail_truncated(Token token) {
  std::string inside = cursor_.at == cursor_.end ? "" : concat({" inside ", describe(token)});
  if (!open_.empty()) {
    inside += concat({inside.empty() ? "" : ",", " before the element ", excerpt(name_of(open_.back())), " from line ",
                      open_positions_[open_.size() - 1].line, " is closed"});
  }
  if (inside.empty() && has_root_) inside = " before the last document's root element";
  if (inside.empty()) cursor_.fail(cursor_.at, "XML_NO_ROOT", {"the input holds no XML element"});
  cursor_.fail(cursor_.at, "XML_TRUNCATED", {"the input ends", inside});
}

void Reader::fail_depth() {
  cursor_.fail(cursor_.token, "LIMIT_DEPTH", {"elements are nested more than ", options_.limits.max_depth, " deep"},
               {Remedy("maxDepth", "raises the limit")});
}

void Reader::locate_open_elements() {
  open_positions_.resize(open_.size() + 1);
  std::size_t level = open_.size();
  while (level > 0 && open_[level - 1].tag != nullptr) --level;
  for (; level < open_.size(); ++level)
    open_positions_[level] = cursor_.locate(std::exchange(open_[level].tag, nullptr));
}

Position Reader::position() {
  locate_open_elements();
  if (state_ == State::waiting || (is_json() && json_->is_waiting())) cursor_.load();
  return cursor_.locate(cursor_.in_window(cursor_.token));
}

Position Reader::position_of(const char* address) {
  locate_open_elements();
  return cursor_.locate(address);
}

Position Reader::open_position(std::size_t level) {
  locate_open_elements();
  if (level == open_.size() && closed_tag_ != nullptr) {
    open_positions_[level] = cursor_.locate(std::exchange(closed_tag_, nullptr));
  }
  return open_positions_[level];
}

}  // namespace rowtree::xml
