#include "formats/json/keys.h"

#include "base/message.h"
#include "base/text.h"
#include "formats/json/node.h"
#include "formats/xml/names.h"

namespace rowtree::json {
namespace {

bool starts_with_quote(std::string_view text) { return text.starts_with('\'') || text.starts_with('"'); }

bool starts_with_root(std::string_view path) {
  if (!take(path, '/') || !path.starts_with(kRootName)) return false;
  path.remove_prefix(kRootName.size());
  return path.empty() || std::string_view("/[,").contains(path.front());
}

bool is_syntax(std::string_view step, bool is_in_brackets) {
  const bool is_position = is_in_brackets && step.find_first_not_of("0123456789") == std::string_view::npos;
  return step.empty() || is_position || has_word("* . .. name() text()", step);
}

}  // namespace

void append_step(Buffer& out, std::string_view key) {
  if (xml::is_ncname(key)) return out.append(key);
  out.push('\'');
  for (const char byte : key) {
    if (byte == '\'') out.push(byte);
    out.push(byte);
  }
  out.push('\'');
}

std::string step_of(std::string_view key) {
  Buffer step;
  append_step(step, key);
  return std::string(step.view());
}

std::string take_quoted_key(std::string_view& rest) {
  const char quote = rest.front();
  std::string key;
  for (take(rest, quote);; key += quote) {
    key += take_until(rest, {&quote, 1});
    take(rest, quote);
    if (!take(rest, quote)) return key;
  }
}

std::string as_element_syntax(std::string_view paths, bool is_list) {
  std::string text;
  bool is_in_brackets = false;
  for (char mark = ','; !paths.empty(); paths.remove_prefix(1)) {
    if (mark == ',' || is_in_brackets) paths = trimmed(paths);
    if (mark == ',' && paths.starts_with('/') && !paths.starts_with("//") && !starts_with_root(paths))
      text += concat({"/", kRootName});
    if (starts_with_quote(paths)) {
      // The text that a condition compares with is no key, and stays as it is.
      const char* const start = paths.data();
      take_quoted_key(paths);
      text.append(start, paths.data());
    }
    const std::string_view step = trimmed(take_until(paths, is_in_brackets ? "/]!=" : is_list ? "/[," : "/["));
    text += mark == '=' || is_syntax(step, is_in_brackets) ? std::string(step) : step_of(step);
    if (paths.empty()) break;
    text += mark = paths.front();
    is_in_brackets = mark == '[' || (is_in_brackets && mark != ']');
  }
  return text;
}

std::string column_name(std::string_view path) {
  if (starts_with_root(path) && path.size() > kRootName.size() + 1) path.remove_prefix(kRootName.size() + 1);
  std::string name;
  while (!path.empty()) name += path.starts_with('\'') ? take_quoted_key(path) : std::string(take_until(path, "'"));
  return name;
}

}  // namespace rowtree::json
