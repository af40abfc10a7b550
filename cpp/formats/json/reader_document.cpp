// The top level of a JSON file, what the reader does when its text runs out, and its errors.
#include <algorithm>
#include <string>
#include <utility>

#include "base/hints.h"
#include "base/utf8.h"
#include "formats/json/reader.h"
#include "formats/xml/syntax.h"

namespace rowtree::json {

using xml::Event;

Reader::Reader(xml::Reader& host)
    : host_(host), cursor_(host.cursor_), node_(host.json_node_), is_verbatim_(host.options_.json_verbatim) {
  // White space in a string is a value, and never indentation.
  host.text_kind_ = xml::Reader::TextKind::escaped;
}

/// Gives `Event::start` if a value begins at `at`, for the caller to read.
Event Reader::read_top_level(const char* at) {
  if (constexpr std::string_view kByteOrderMark = "\uFEFF"; cursor_.rest().starts_with(kByteOrderMark)) {
    cursor_.at += kByteOrderMark.size();
    return kNoEvent;
  }
  if (*at == ',' && level_.count > 0) fail(at, at, {"values with commas between them must be inside [ and ]"});
  // RFC 7464 puts a record separator before each value.
  if (*at == '\x1E') {
    ++cursor_.at;
    return kNoEvent;
  }
  if (*at == '#' || *at == '/' || *at == '`' || (*at == ')' && level_.count == 0)) return skip_comment();
  if (*at != '[' || (level_.count > 0 && !has_top_list_)) return Event::start;
  if (level_.count == 0) {
    // A table wants the objects as its rows, even if each line holds an array of them.
    const char* const first = at + 1 == cursor_.end ? at + 1 : xml::skip_spaces(at + 1, cursor_.end);
    constexpr std::ptrdiff_t kMostSpaces = 4096;
    const bool holds_objects = !is_verbatim_ && first < cursor_.end && *first == '{' && first - at < kMostSpaces;
    const auto found = holds_objects ? ValueEnd::Found::alone : first_value_.find(cursor_.rest(), cursor_.is_final());
    if (found == ValueEnd::Found::followed) return Event::start;
    if (found == ValueEnd::Found::need_input) {
      cursor_.release();
      step_ = Step::resume;
      return Event::need_input;
    }
  }
  has_top_list_ = true;
  open_level(Holder::top_list);
  ++cursor_.at;
  return kNoEvent;
}

/// Logs and exports have comments above and between their values. Markdown's fences pass for such lines, and so does
/// the )]}' with which some web services begin.
Event Reader::skip_comment() {
  const PaddedView rest = cursor_.rest();
  if (rest == "/") return wait();
  const bool is_block = rest.starts_with("/*");
  if (!is_block && rest[0] == '/' && rest[1] != '/') return Event::start;
  const std::size_t end = is_block ? rest.find("*/", 2) : rest.find_first_of("\r\n");
  if (end == std::string_view::npos && (is_block || !cursor_.input().at_end())) return wait();
  const std::size_t size = std::min(end, rest.size()) + (is_block ? 2 : 0);
  // Data may follow these marks on their line.
  if ((rest[0] == ')' || rest[0] == '`') && rest.substr(0, size).find_first_of("[{") != std::string_view::npos)
    return Event::start;
  if (size > cursor_.max_token_bytes()) fail_size();
  cursor_.at += size;
  return kNoEvent;
}

ROWTREE_APART Event Reader::wait() {
  const std::size_t pending = cursor_.rest().size();
  const Input& input = cursor_.input();
  if (pending > cursor_.max_token_bytes()) fail_size();
  if (input.is_broken()) input.fail_bad_byte(host_.position_of(cursor_.end));
  if (input.at_end()) {
    if (pending == 0 && level_.holder == Holder::file) return Event::done;
    const std::size_t depth = host_.depth();
    const std::uint64_t line = depth > 0 ? host_.open_position(depth - 1).line : host_.position().line;
    rowtree::fail("JSON_TRUNCATED", host_.position_of(cursor_.end),
                  {"the input ends before ",
                   depth > 0 || pending > 0 ? concat({"the value from line ", line}) : "its array", " is complete"});
  }
  host_.locate_open_elements();
  cursor_.release();
  constexpr std::size_t kShortToken = 1024;
  awaited_bytes_ = pending < kShortToken ? 0 : pending + std::min(pending, cursor_.max_token_bytes() - pending + 1);
  has_lone_surrogate_ = false;
  step_ = Step::resume;
  return Event::need_input;
}

ROWTREE_APART Event Reader::resume() {
  cursor_.load();
  if (cursor_.rest().size() < awaited_bytes_ && !cursor_.is_final()) return Event::need_input;
  step_ = Step::token;
  return kNoEvent;
}

void Reader::warn_of_surrogate() {
  has_lone_surrogate_ = false;
  if (is_verbatim_ || !host_.options_.diagnostics || std::exchange(has_warned_, true)) return;
  host_.options_.diagnostics->warn(
      make_error("JSON_LONE_SURROGATE", host_.position(),
                 {"a string holds half of a surrogate pair, as when an emoji is cut, and the output can only have "
                  "U+FFFD in its place"}));
}

void Reader::fail(const char* at, const char* seen, Pieces cause) {
  // In small chunks the limit would have been met first, and the error must not depend on the chunks.
  if (std::cmp_greater(seen - cursor_.token, cursor_.max_token_bytes())) fail_size();
  rowtree::fail("JSON_SYNTAX", host_.position_of(at), cause);
}

void Reader::fail_expected(const char* at, const char* expected) {
  const bool follows_comma = level_.expected == Expected::next && at == cursor_.token;
  const char* hint = "";
  if (follows_comma && (*at == '}' || *at == ']')) hint = "; JSON allows no comma after the last item";
  if (*at == '/' || *at == '#') hint = "; a comment may stand only outside the brackets";
  if (*at == '\'') hint = "; JSON has no single quotes";
  if (*at == 'N' || *at == 'I') hint = "; JSON has no NaN, Infinity or None";
  fail(at, at, {"expected ", expected, " but found ", excerpt({at, utf8::sequence_length(*at)}), hint});
}

void Reader::fail_size() {
  rowtree::fail("LIMIT_RECORD_BYTES", host_.position(),
                {"the value that starts here is longer than ", cursor_.max_token_bytes(), " bytes"},
                {Remedy("maxRecordBytes", "raises the limit")});
}

void Reader::fail_depth() {
  rowtree::fail("LIMIT_DEPTH", host_.position(),
                {"objects and arrays are nested more than ", host_.options_.limits.max_depth, " deep"},
                {Remedy("maxDepth", "raises the limit")});
}

}  // namespace rowtree::json
