// Speed: warm
#include "xpath/scanner.h"

#include "base/error.h"
#include "base/text.h"
#include "base/utf8.h"
#include "formats/xml/names.h"

namespace rowtree::xpath {
namespace {

/// Of the name without a colon, or the `*`, that `text` begins with.
std::size_t name_length(std::string_view text) {
  if (text.starts_with('*')) return 1;
  std::size_t length = 0;
  while (length < text.size()) {
    const char* next = text.data() + length;
    if (is_letter(*next)) {
      ++length;
      continue;
    }
    const char32_t character = utf8::decode(next);
    if (!(length == 0 ? xml::is_name_start(character) : xml::is_name_character(character))) break;
    length = static_cast<std::size_t>(next - text.data());
  }
  return length;
}

}  // namespace

void Scanner::skip(std::size_t count) {
  rest_.remove_prefix(count);
  for (std::size_t comments = 0; !rest_.empty() || comments > 0;) {
    if (rest_.empty()) refuse({"a comment lacks its :)"});
    const bool opens = rest_[0] == '(' && rest_.starts_with("(:");
    const bool closes = comments > 0 && rest_.starts_with(":)");
    if (!opens && comments == 0 && !is_space(rest_[0])) return;
    if (opens) ++comments;
    if (closes) --comments;
    rest_.remove_prefix(opens || closes ? 2 : 1);
  }
}

bool Scanner::take(std::string_view symbol) {
  if (rest_.empty() || rest_[0] != symbol[0] || !rest_.starts_with(symbol)) return false;
  skip(symbol.size());
  return true;
}

bool Scanner::take_keyword(std::string_view word) {
  return !rest_.empty() && rest_[0] == word[0] && name_length(rest_) == word.size() && take(word);
}

void Scanner::expect(std::string_view token) {
  if (!(is_letter(token[0]) ? take_keyword(token) : take(token))) refuse({"\"", token, "\" is missing"});
}

std::string_view Scanner::peek_name() const {
  const std::size_t first = name_length(rest_);
  const bool has_colon = first > 0 && first < rest_.size() && rest_[first] == ':';
  const std::size_t second = has_colon ? name_length(rest_.substr(first + 1)) : 0;
  return rest_.substr(0, second == 0 ? first : first + 1 + second);
}

bool Scanner::follows(std::string_view name, std::string_view symbol) const {
  Scanner ahead = *this;
  ahead.skip(name.size());
  return ahead.rest_.starts_with(symbol);
}

std::string_view Scanner::take_name() {
  const std::string_view name = peek_name();
  if (name.empty() || name.contains('*')) refuse({"a name is missing"});
  skip(name.size());
  return name;
}

std::string Scanner::take_string() {
  const char quote = rest_[0];
  std::string text;
  for (std::size_t start = 1;;) {
    const std::size_t end = rest_.find(quote, start);
    if (end == std::string_view::npos) refuse({"a string lacks its closing quote"});
    text += rest_.substr(start, end - start);
    if (end + 1 == rest_.size() || rest_[end + 1] != quote) {
      skip(end + 1);
      return text;
    }
    text += quote;
    start = end + 2;
  }
}

std::string_view Scanner::take_number() {
  std::string_view after = rest_;
  take_digits(after);
  if (rowtree::take(after, '.')) take_digits(after);
  std::string_view exponent = after;
  if (rowtree::take(exponent, 'e') || rowtree::take(exponent, 'E')) {
    if (!rowtree::take(exponent, '-')) rowtree::take(exponent, '+');
    if (!take_digits(exponent).empty()) after = exponent;
  }
  const std::string_view number = rest_.substr(0, rest_.size() - after.size());
  skip(number.size());
  return number;
}

void Scanner::refuse(Pieces cause, const char* code) const {
  const bool is_at_start = rest_.size() == source_.size();
  const std::string place = rest_.empty() ? "at the end of "
                            : is_at_start ? "in "
                                          : concat({"before ", excerpt(rest_), " in "});
  fail(code, {}, {concat(cause), ", ", place, excerpt(source_)});
}

}  // namespace rowtree::xpath
