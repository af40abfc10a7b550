// Speed: hot
#include "formats/json/reader.h"

#include <algorithm>
#include <bit>

#include "base/hints.h"
#include "base/text.h"
#include "base/utf8.h"
#include "formats/json/keys.h"
#include "formats/xml/syntax.h"

namespace rowtree::json {
namespace {

using xml::Event;

ROWTREE_INLINE const char* skip_spaces(const char* at, const char* end) {
  return at == end ? at : xml::skip_spaces(at, end);
}

ROWTREE_INLINE const char* skip_plain_text(const char* at, const char* end) {
  return xml::find_near(at, end, [](simd::Bytes bytes) { return (bytes == '"') | (bytes == '\\') | (bytes < ' '); });
}

ROWTREE_INLINE const char* skip_digits(const char* at, const char* end) {
  return xml::find_near(at, end, [](simd::Bytes bytes) { return bytes - '0' > 9; });
}

constexpr bool is_surrogate(char32_t unit) { return (unit & 0xF800U) == 0xD800; }
constexpr bool is_low_surrogate(char32_t unit) { return (unit & 0xFC00U) == 0xDC00; }

}  // namespace

ROWTREE_INLINE Event Reader::start_element(PaddedView name, Step following) {
  if (has_lone_surrogate_) [[unlikely]]
    warn_of_surrogate();
  Buffer& names = host_.open_names_;
  host_.name_.qualified = name;
  host_.open_.push_back({.name_offset = static_cast<std::uint32_t>(names.size()),
                         .name_size = static_cast<std::uint32_t>(name.size()),
                         .tag = cursor_.token});
  names.commit(copy_short(names.reserve(name.size()), name));
  step_ = following;
  return Event::start;
}

ROWTREE_INLINE Event Reader::end_element() {
  const xml::Reader::OpenElement& element = host_.open_.back();
  host_.name_.qualified = host_.name_of(element);
  host_.closed_tag_ = element.tag;
  host_.open_names_.truncate(element.name_offset);
  host_.open_.pop_back();
  step_ = Step::token;
  return Event::end;
}

/// `at` is the opening quote.
ROWTREE_INLINE const char* Reader::read_string(const char* at, Buffer& spare, PaddedView& text) {
  const char* const stop = skip_plain_text(at + 1, cursor_.end);
  if (stop == cursor_.end || *stop != '"') [[unlikely]]
    return read_escaped(at + 1, stop, spare, text);
  text = PaddedView(at + 1, stop);
  return stop + 1;
}

ROWTREE_APART const char* Reader::read_escaped(const char* start, const char* at, Buffer& spare, PaddedView& text) {
  const char* const end = cursor_.end;
  spare.clear();
  for (const char* from = start;; at = skip_plain_text(from, end)) {
    if (at == end) return nullptr;
    spare.append(PaddedView(from, at));
    if (*at == '"') break;
    if (*at == '\n' || *at == '\r') fail(at, at, {"the line ends inside a string, which lacks its closing quote"});
    if (*at != '\\') fail(at, at, {"a string holds a control character, which must be written as an escape"});
    if (++at == end) return nullptr;
    if (*at == 'u') {
      from = read_unicode_escape(at + 1, spare);
      if (from == nullptr) return nullptr;
      continue;
    }
    const std::size_t escape = std::string_view("\"\\/nrtbf").find(*at);
    if (escape == std::string_view::npos) fail_expected(at, "an escape such as n, or a second backslash,");
    spare.push("\"\\/\n\r\t\b\f"[escape]);
    from = at + 1;
  }
  text = spare.view();
  return at + 1;
}

/// `at` follows the `\u`.
const char* Reader::read_unicode_escape(const char* at, Buffer& out) {
  const char* const end = cursor_.end;
  const auto read_unit = [&](const char* digits, char32_t& unit) {
    for (const char* const stop = digits + 4; digits < stop; ++digits) {
      if (digits == end) return false;
      if (!is_hex_digit(*digits)) fail_expected(digits, "four hexadecimal digits after \\u");
      unit = unit << 4U | static_cast<char32_t>(hex_value(*digits));
    }
    return true;
  };
  char32_t character = 0;
  if (!read_unit(at, character)) return nullptr;
  at += 4;
  if (is_surrogate(character) && !is_low_surrogate(character)) {
    if (at == end || (*at == '\\' && at + 1 == end)) return nullptr;
    char32_t low = 0;
    if (at[0] == '\\' && at[1] == 'u' && !read_unit(at + 2, low)) return nullptr;
    if (is_low_surrogate(low)) {
      character = 0x10000 + ((character & 0x3FFU) << 10U | (low & 0x3FFU));
      at += 6;
    }
  }
  if (is_surrogate(character)) {
    has_lone_surrogate_ = true;
    character = 0xFFFD;
  }
  utf8::append(out, character);
  return at;
}

ROWTREE_INLINE const char* Reader::read_number(const char* at) {
  const char* const end = cursor_.end;
  // False if the window ends first.
  const auto read_digits = [&](const char* expected) {
    if (at == end) return false;
    if (!is_digit(*at)) fail_expected(at, expected);
    at = skip_digits(at, end);
    return true;
  };
  const bool is_negative = *at == '-';
  const char* const whole = at += is_negative ? 1 : 0;
  if (!read_digits(is_negative ? "a digit" : "a value")) return nullptr;
  if (*whole == '0' && at > whole + 1) fail(whole, whole + 1, {"a number with a leading zero must be in quotes"});
  if (at < end && *at == '.') {
    ++at;
    if (!read_digits("a digit")) return nullptr;
  }
  if (at < end && (*at | 0x20) == 'e') {
    ++at;
    if (at < end && (*at == '+' || *at == '-')) ++at;
    if (!read_digits("a digit")) return nullptr;
  }
  // More digits may follow, and inside brackets they may have been cut off.
  return at < end || (level_.holder == Holder::file && cursor_.input().at_end()) ? at : nullptr;
}

ROWTREE_INLINE const char* Reader::read_word(const char* at, std::string_view word) {
  const char* const start = at;
  for (const char letter : word) {
    if (at == cursor_.end) return nullptr;
    if (*at != letter) fail(start, at, {"expected ", word, ", or a string in double quotes"});
    ++at;
  }
  return at;
}

/// `at` is its first byte.
ROWTREE_INLINE Event Reader::read_value(const char* at, PaddedView name) {
  const char* stop = nullptr;
  if (*at == '"') {
    node_.kind = Kind::string;
    stop = read_string(at, text_, node_.text);
    if (is_verbatim_ && stop != nullptr) node_.text = PaddedView(at, stop);
  } else if ((*at | 0x20) == '{') {
    return open_bracket(at, name);
  } else {
    if (*at == 'n') {
      node_.kind = Kind::null;
      stop = read_word(at, "null");
    } else if (*at == 't' || *at == 'f') {
      node_.kind = Kind::boolean;
      stop = *at == 't' ? read_word(at, "true") : read_word(at, "false");
    } else {
      node_.kind = Kind::number;
      stop = read_number(at);
    }
    node_.text = PaddedView(at, stop == nullptr || *at == 'n' ? at : stop);
  }
  if (stop == nullptr) return wait();
  if (static_cast<std::size_t>(stop - cursor_.token) > cursor_.max_token_bytes()) fail_size();
  cursor_.at = stop;
  level_.expected = Expected::comma;
  ++level_.count;
  return start_element(name, node_.text.empty() || is_verbatim_ ? Step::end : Step::text);
}

void Reader::open_level(Holder holder) {
  if (outer_levels_.size() >= host_.options_.limits.max_depth) fail_depth();
  if (list_names_.size() + host_.open_bytes() > host_.options_.limits.max_buffered_bytes) host_.fail_open_bytes();
  level_.expected = Expected::comma;
  ++level_.count;
  outer_levels_.push_back(level_);
  level_ = {.holder = holder};
}

ROWTREE_APART Event Reader::open_bracket(const char* at, PaddedView name) {
  if (static_cast<std::size_t>(at + 1 - cursor_.token) > cursor_.max_token_bytes()) fail_size();
  cursor_.at = at + 1;
  node_.text = {};
  if (*at == '{' || level_.holder != Holder::object) {
    node_.kind = *at == '{' ? Kind::object : Kind::array;
    open_level(*at == '{' ? Holder::object : Holder::array);
    return start_element(name, Step::token);
  }
  if (has_lone_surrogate_) warn_of_surrogate();
  open_level(Holder::list);
  level_.key_start = static_cast<std::uint32_t>(list_names_.size());
  list_names_.append(node_.key);
  level_.name_start = static_cast<std::uint32_t>(list_names_.size());
  list_names_.append(name);
  if (is_verbatim_) {
    written_key_.clear();
    written_key_.append(node_.written_key);
  }
  return kNoEvent;
}

ROWTREE_APART Event Reader::close_bracket(const char* at) {
  cursor_.at = at + 1;
  const Level closed = std::exchange(level_, outer_levels_.back());
  outer_levels_.pop_back();
  if (closed.holder == Holder::top_list) return kNoEvent;
  if (closed.holder != Holder::list) return end_element();
  const PaddedView names = list_names_.view();
  list_names_.truncate(closed.key_start);
  if (closed.count > 0) return kNoEvent;
  constexpr std::size_t kMostRemembered = 256;
  const PaddedView name = names.slice(closed.name_start, names.size() - closed.name_start);
  if (empty_lists_.size() < kMostRemembered && name.size() < kMostRemembered && !had_empty_list(name))
    empty_lists_.try_emplace(std::string(name), 0);
  if (!host_.options_.gives_all) return kNoEvent;
  node_ = {.kind = Kind::empty_list,
           .place = Place::property,
           .key = names.slice(closed.key_start, closed.name_start - closed.key_start),
           .written_key = written_key_.view()};
  return start_element(name, Step::end);
}

/// Scalars are told apart by their position, as the cells of a row or a pair of coordinates are.
ROWTREE_APART PaddedView Reader::name_in_array(const char* value) {
  name_.clear();
  if ((*value | 0x20) == '{') {
    name_.append(kItemName);
  } else {
    name_.append("Field");
    name_.append_number(level_.count + 1);
  }
  return name_.view();
}

ROWTREE_INLINE Event Reader::read_token() {
  const char* const end = cursor_.end;
  const char* at = cursor_.token = cursor_.at = skip_spaces(cursor_.at, end);
  const bool is_object = level_.holder == Holder::object;
  if (at == end) return wait();
  if (level_.holder == Holder::file) {
    if (const Event event = read_top_level(at); event != Event::start) return event;
  } else if (*at == ',' && level_.expected == Expected::comma) {
    level_.expected = Expected::next;
    at = cursor_.token = cursor_.at = skip_spaces(at + 1, end);
    if (at == end) return wait();
  } else if (*at == (is_object ? '}' : ']') && level_.expected != Expected::next) {
    return close_bracket(at);
  } else if (level_.expected == Expected::comma) {
    fail_expected(at, is_object ? R"("," or "}")" : R"("," or "]")");
  }

  PaddedView name;
  if (is_object) [[likely]] {
    if (*at != '"') fail_expected(at, "a key in double quotes");
    const char* const start = at + 1;
    // Most keys are XML names, and then one scan finds that and their end.
    if (at = xml::skip_ascii_name(start, end); at < end && *at == '"' && *start >= 'A') [[likely]] {
      name = node_.key = PaddedView(start, at++);
    } else {
      at = read_string(start - 1, key_, node_.key);
      if (at == nullptr) return wait();
      name_.clear();
      append_step(name_, node_.key);
      name = name_.view();
    }
    node_.written_key = PaddedView(start, at - 1);
    node_.place = Place::property;
    at = skip_spaces(at, end);
    if (at == end) return wait();
    if (*at != ':') fail_expected(at, "\":\"");
    at = skip_spaces(at + 1, end);
    if (at == end) return wait();
  } else if (level_.holder == Holder::list) {
    const PaddedView names = list_names_.view();
    node_.place = level_.count == 0 ? Place::first_in_list : Place::next_in_list;
    node_.key = names.slice(level_.key_start, level_.name_start - level_.key_start);
    node_.written_key = written_key_.view();
    name = names.slice(level_.name_start, names.size() - level_.name_start);
  } else {
    node_.place = level_.holder == Holder::array ? Place::in_array : Place::top;
    name = level_.holder == Holder::array ? name_in_array(at) : root_name_.view();
  }
  return read_value(at, name);
}

/// It is apart from `next`, so that the two short events of each scalar do not pay for its stack frame.
ROWTREE_APART Event Reader::read_on() {
  for (;;) {
    const Event event = step_ == Step::token ? read_token() : resume();
    if (event != kNoEvent) return event;
  }
}

ROWTREE_INLINE Event Reader::next() {
  if (step_ == Step::text) {
    host_.text_ = node_.text;
    step_ = Step::end;
    return Event::text;
  }
  return step_ == Step::end ? end_element() : read_on();
}

}  // namespace rowtree::json

rowtree::xml::Event rowtree::xml::Reader::next_of_json() { return json_->next(); }
