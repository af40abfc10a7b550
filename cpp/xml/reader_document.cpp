// What stands before and after the root element, and what the reader does when its text runs out.
#include <algorithm>
#include <string>
#include <utility>

#include "xml/dtd_parser.h"
#include "xml/reader.h"
#include "xml/syntax.h"

namespace rowtree::xml {

Reader::Reader(Input& input, const ReaderOptions& options)
    : cursor_(input, options.limits.max_record_bytes, options.dtd.size()), options_(options) {
  rewritten_.reserve(0);
}

Reader::~Reader() = default;

[[gnu::noinline]] Event Reader::read_other() { return state_ == State::waiting ? resume() : read_outside_root(); }

Event Reader::read_outside_root() {
  cursor_.token = cursor_.at = skip_spaces(cursor_.at, cursor_.end);
  const PaddedView rest = cursor_.rest();
  if (rest.empty()) return reach_end();
  const bool is_prolog = state_ == State::prolog;
  if (rest[0] != '<') {
    if (is_forbidden(cursor_.at)) fail_forbidden(cursor_, cursor_.at);
    cursor_.fail_expected(cursor_.at,
                          is_prolog ? "the \"<\" that begins an XML document" : "nothing after the root element");
  }
  if (rest.size() == 1) return wait_for(Token::none);
  if (rest[1] == '!' || rest[1] == '?') return read_markup();
  if (rest[1] == '/') cursor_.fail(cursor_.at, "XML_MISMATCHED_TAG", {"this end tag has no start tag"});
  if (!is_prolog) {
    cursor_.fail(cursor_.at, "XML_SYNTAX", {"a second root element starts here, and a document may have only one"});
  }
  if (!has_doctype_) DtdParser(cursor_, dtd_, options_.dtd, options_.diagnostics).read_external_subset();
  state_ = State::content;
  return kNoEvent;
}

Event Reader::read_doctype() {
  if (state_ != State::prolog || has_doctype_) {
    cursor_.fail(cursor_.at, "XML_SYNTAX", {"a DOCTYPE may stand only once, before the root element"});
  }
  std::size_t size = TokenEnd(Token::doctype).find(cursor_.rest());
  if (size == 0) {
    if (!cursor_.input().at_end()) return wait_for(Token::doctype);
    // A stray quote hides the end, and parsing finds the place.
    size = cursor_.rest().size();
  }
  cursor_.check_token_size(cursor_.at + size);
  const char* const window_end = std::exchange(cursor_.end, cursor_.at + size);
  DtdParser(cursor_, dtd_, options_.dtd, options_.diagnostics).read_doctype();
  cursor_.end = window_end;
  has_doctype_ = true;
  return kNoEvent;
}

Event Reader::reach_end() {
  if (cursor_.in_entity()) {
    leave_entity();
    return kNoEvent;
  }
  return state_ == State::epilog && cursor_.input().at_end() ? Event::done : wait_for(Token::none);
}

Event Reader::wait_for(Token token) {
  if (cursor_.in_entity()) cursor_.fail(cursor_.at, "XML_SYNTAX", {describe(token), " is not closed"});
  locate_open_elements();
  if (token != Token::none) cursor_.check_token_size(cursor_.end);
  if (cursor_.input().is_broken()) cursor_.input().fail_bad_byte(cursor_.locate(cursor_.end));
  if (cursor_.input().at_end()) fail_truncated(token);
  cursor_.release();
  awaited_ = TokenEnd(token);
  state_after_waiting_ = std::exchange(state_, State::waiting);
  return Event::need_input;
}

Event Reader::resume() {
  cursor_.load();
  const PaddedView rest = cursor_.rest();
  if (!cursor_.is_final() && rest.size() <= cursor_.max_token_bytes() && awaited_.find(rest) == 0) {
    return Event::need_input;
  }
  state_ = state_after_waiting_;
  return kNoEvent;
}

PaddedView Reader::unread() {
  if (state_ == State::waiting) resume();
  const bool is_own_source = state_ == State::content && !cursor_.in_entity() && !dtd_.has_attribute_lists();
  const std::size_t limit = options_.limits.max_buffered_bytes;
  const std::size_t room = is_own_source ? limit - std::min(limit, open_bytes()) : 0;
  return PaddedView(cursor_.at, std::min(cursor_.rest().size(), room));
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
  if (state_ == State::waiting) cursor_.load();
  return cursor_.locate(cursor_.in_window(cursor_.token));
}

Position Reader::open_position(std::size_t level) {
  locate_open_elements();
  if (level == open_.size() && closed_tag_ != nullptr) {
    open_positions_[level] = cursor_.locate(std::exchange(closed_tag_, nullptr));
  }
  return open_positions_[level];
}

}  // namespace rowtree::xml
