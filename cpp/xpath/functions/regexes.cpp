// Functions with regular expressions (Functions and Operators 7.6).
#include <array>

#include "base/text.h"
#include "xpath/functions/function.h"

namespace rowtree::xpath {
namespace {

/// Ready to search the first argument.
Regex& regex_of(const Call& call, std::size_t flags, bool may_match_nothing) {
  Evaluator& evaluator = call.evaluator;
  Regex& regex = evaluator.program.regexes.get(call.text(1), call.text(flags), evaluator.work);
  if (!may_match_nothing) {
    regex.start("", evaluator.host, evaluator.work);
    if (regex.find()) raise("FORX0003", {"the pattern ", excerpt(call.text(1)), " matches an empty text"});
  }
  regex.start(call.text(0), evaluator.host, evaluator.work);
  return regex;
}

/// Removes the last match from `rest`, and returns what comes before it.
std::string_view take_before(std::string_view& rest, const Regex& regex) {
  const std::string_view match = regex.group(0);
  const std::string_view before = rest.substr(0, static_cast<std::size_t>(match.data() - rest.data()));
  rest.remove_prefix(before.size() + match.size());
  return before;
}

void check_replacement(std::string_view replacement) {
  for (std::string_view rest = replacement; take_until(rest, "\\$"), !rest.empty(); rest.remove_prefix(2)) {
    if (rest.size() < 2 || !(rest[0] == '$' ? is_digit(rest[1]) : rest[1] == '\\' || rest[1] == '$')) {
      raise("FORX0004", {"the replacement ", excerpt(replacement), " has a $ or a \\ that needs a \\ before it"});
    }
  }
}

void append_replacement(std::string& text, std::string_view rest, const Regex& regex) {
  while (text += take_until(rest, "\\$"), !rest.empty()) {
    const bool is_group = rest[0] == '$';
    const char first = rest[1];
    rest.remove_prefix(2);
    if (!is_group) {
      text += first;
      continue;
    }
    auto number = static_cast<std::size_t>(first - '0');
    // Further digits belong to the number for as long as there is such a group.
    for (; !rest.empty() && is_digit(rest[0]); rest.remove_prefix(1)) {
      const std::size_t longer = (number * 10) + static_cast<std::size_t>(rest[0] - '0');
      if (longer > regex.groups()) break;
      number = longer;
    }
    if (number <= regex.groups()) text += regex.group(number);
    Call::check_length(text.size());
  }
}

void replace(Call& call) {
  Regex& regex = regex_of(call, 3, false);
  check_replacement(call.text(2));
  std::string text;
  std::string_view rest = call.text(0);
  while (regex.find()) {
    text += take_before(rest, regex);
    call.evaluator.work.spend_on_bytes(call.text(2).size());
    append_replacement(text, call.text(2), regex);
    Call::check_length(text.size());
  }
  call.give_copy(text += rest);
}

void tokenize(Call& call) {
  std::string_view rest = call.text(0);
  if (rest.empty()) return;
  Regex& regex = regex_of(call, 2, false);
  while (regex.find()) call.give_view(take_before(rest, regex));
  call.give_view(rest);
}

constexpr auto kFunctions = std::to_array<Function>({
    {"matches", "string? string | string", Shape::boolean,
     [](Call& call) { call.give_boolean(regex_of(call, 2, true).find()); }},
    {"replace", "string? string string | string", Shape::text, replace},
    {"tokenize", "string? string | string", Shape::text, tokenize},
});

}  // namespace

std::span<const Function> regex_functions() { return kFunctions; }

}  // namespace rowtree::xpath
