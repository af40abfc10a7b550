// Speed: warm
#include "xsd/values/uri.h"

#include <algorithm>
#include <cstddef>

#include "base/hints.h"
#include "base/text.h"

namespace rowtree::xsd {
namespace {

/// `take_until`, with the delimiters compiled in: a sitemap is little else than URIs.
template <char... kDelimiters>
std::string_view take_before(std::string_view& rest) {
  std::size_t size = 0;
  while (size < rest.size() && ((rest[size] != kDelimiters) && ...)) ++size;
  const std::string_view part(rest.data(), size);
  rest.remove_prefix(size);
  return part;
}

bool has_whole_escapes(std::string_view text) {
  for (take_before<'%'>(text); take(text, '%'); take_before<'%'>(text)) {
    if (text.size() < 2 || !is_hex_digit(text[0]) || !is_hex_digit(text[1])) return false;
  }
  return true;
}

bool is_scheme(std::string_view text) {
  return !text.empty() && is_letter(text[0]) && std::ranges::all_of(text, [](char byte) {
    return is_letter(byte) || is_digit(byte) || byte == '+' || byte == '-' || byte == '.';
  });
}

bool is_authority(std::string_view rest) {
  std::string_view after_user = rest;
  take_before<'@', '[', ']'>(after_user);
  if (take(after_user, '@')) rest = after_user;
  if (take(rest, '[')) {
    take_before<']'>(rest);
    if (!take(rest, ']')) return false;
  } else {
    take_before<':', '@', '[', ']'>(rest);
  }
  if (take(rest, ':') && take_digits(rest).empty()) return false;
  return rest.empty();
}

}  // namespace

ROWTREE_APART bool is_uri_reference(std::string_view text) {
  if (!has_whole_escapes(text)) return false;
  std::string_view after_scheme = text;
  const std::string_view scheme = take_before<':', '/', '?', '#'>(after_scheme);
  if (take(after_scheme, ':')) {
    if (!is_scheme(scheme)) return false;
    text = after_scheme;
  }
  if (text.starts_with("//")) {
    text.remove_prefix(2);
    if (!is_authority(take_before<'/', '?', '#'>(text))) return false;
  }
  take_before<'#', '[', ']'>(text);
  return text.empty() || (take(text, '#') && !text.contains('#'));
}

}  // namespace rowtree::xsd
