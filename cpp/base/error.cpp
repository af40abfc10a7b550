#include "base/error.h"

#include <utility>

namespace rowtree {

Remedy::Remedy(std::string_view option, std::string_view effect) : described_(Value::object()) {
  described_.add("option", option).add("effect", effect);
}

Remedy::Remedy(std::string_view option, const Value& value, std::string_view effect) : Remedy(option, effect) {
  described_.add("value", value);
}

Value Error::described() const {
  Value list = Value::array();
  for (const Remedy& remedy : remedies) list.push(remedy.described());
  Value fields = Value::object();
  fields.add("code", code).add("cause", cause).add("remedies", std::move(list));
  if (!subject.empty()) fields.add("subject", subject);
  if (!file.empty()) fields.add("file", file);
  if (position.line > 0) fields.add("line", position.line);
  // A column without a line lies in the text of the option at fault, not in the input.
  const bool is_in_option = position.line == 0 && !subject.empty();
  if (position.column > 0) fields.add(is_in_option ? "character" : "column", position.column);
  if (position.byte_offset >= 0) fields.add("byteOffset", position.byte_offset);
  return fields;
}

Error make_error(const char* code, const Position& position, Pieces cause, Remedies remedies) {
  return {.code = code, .cause = concat(cause), .position = position, .remedies = {remedies.begin(), remedies.end()}};
}

void fail(const char* code, const Position& position, Pieces cause, Remedies remedies) {
  throw make_error(code, position, cause, remedies);
}

void fail_option(std::string_view subject, Pieces cause, Remedies remedies) {
  Error error = make_error("OPTION_INVALID", {}, cause, remedies);
  error.subject = subject;
  throw std::move(error);
}

}  // namespace rowtree
