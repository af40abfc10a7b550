// The reader is a state machine over tokens: prolog, content (with a stop in `empty_element` between the two events
// of `<a/>`), epilog. Tags and text are parsed in the hope that they are complete. One that runs into the window's end
// is left unconsumed, and the reader is `waiting` until `TokenEnd` has seen it end; only then is it parsed again.
// Entities are read by the same code, with the cursor moved into their text, so nothing here recurses.
//
// This file holds the paths that nearly every token takes, for hot loops to inline. The reader_*.cpp files hold the
// rest.
#pragma once

#include "base/hints.h"
#include "formats/xml/reader.h"
#include "formats/xml/syntax.h"

namespace rowtree::xml {

ROWTREE_INLINE Event Reader::give_text(const char* stop, TextKind kind) {
  text_ = PaddedView(cursor_.at, stop);
  text_kind_ = kind;
  cursor_.at = stop;
  return Event::text;
}

ROWTREE_INLINE Event Reader::read_text() {
  const char* const line = *cursor_.at == '\r' && !cursor_.in_entity() ? cursor_.at + 1 : cursor_.at;
  if (*line == '\n') {
    // Indentation is half of all text in many files.
    const simd::Bytes bytes = simd::load(line + 1);
    const char* const tag = line + 1 + std::countr_one(simd::bitmask((bytes == ' ') | (bytes == '\t')));
    if (tag < cursor_.end && *tag == '<') {
      cursor_.at = line;
      return give_text(tag, TextKind::blank);
    }
  }
  const char* const stop = skip_plain_text(cursor_.at, cursor_.end);
  if (*stop != '<') [[unlikely]]
    return read_rewritten_text(stop);
  return give_text(stop, TextKind::literal);
}

ROWTREE_INLINE Event Reader::read_start_tag() {
  const char* at = scan_name(cursor_, cursor_.at + 1, name_);
  attributes_.clear();
  declarations_ = 0;
  is_empty_element_ = false;
  constexpr std::size_t kShortName = 64;
  if (at < cursor_.end && *at == '>' && name_.local_start == 0 && name_.qualified.size() < kShortName &&
      !dtd_.has_attribute_lists()) {
    name_.namespace_id = namespaces_.default_namespace();
    cursor_.check_token_size(++at);
  } else {
    at = read_tag_rest(at);
    if (at == nullptr) return wait_for(Token::tag);
  }
  if (open_.size() >= options_.limits.max_depth) fail_depth();
  open_.push_back({.name_offset = static_cast<std::uint32_t>(open_names_.size()),
                   .name_size = static_cast<std::uint32_t>(name_.qualified.size()),
                   .declarations = declarations_,
                   .tag = cursor_.in_window(cursor_.token)});
  open_names_.commit(copy_short(open_names_.reserve(name_.qualified.size()), name_.qualified));
  cursor_.at = at;
  return Event::start;
}

ROWTREE_INLINE Event Reader::close_element() {
  const OpenElement& element = open_.back();
  name_.qualified = name_of(element);
  closed_tag_ = element.tag;
  open_names_.truncate(element.name_offset);
  if (element.declarations != 0) namespaces_.unbind_to(namespaces_.bindings().size() - element.declarations);
  open_.pop_back();
  state_ = open_.empty() ? State::epilog : State::content;
  return Event::end;
}

ROWTREE_INLINE Event Reader::read_end_tag() {
  const char* const name = cursor_.at + 2;
  if (open_.size() <= cursor_.outer_elements) return read_unusual_end_tag();
  const PaddedView expected = name_of(open_.back());
  if (static_cast<std::size_t>(cursor_.end - name) <= expected.size() || name[expected.size()] != '>' ||
      !same_name(PaddedView(name, expected.size()), expected)) [[unlikely]]
    return read_unusual_end_tag();
  cursor_.at = name + expected.size() + 1;
  is_empty_element_ = false;
  return close_element();
}

ROWTREE_INLINE Event Reader::read_content() {
  const char* const at = cursor_.token = cursor_.at;
  if (at == cursor_.end) return reach_end();
  if (*at != '<') return read_text();
  if (at + 1 == cursor_.end) return wait_for(Token::none);
  if (at[1] == '/') return read_end_tag();
  if (at[1] == '!' || at[1] == '?') return read_markup();
  return read_start_tag();
}

ROWTREE_INLINE Event Reader::next_inline() {
  const Event event = state_ == State::content ? read_content() : kNoEvent;
  return event == kNoEvent ? next() : event;
}

}  // namespace rowtree::xml
