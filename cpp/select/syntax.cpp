#include "select/syntax.h"

#include <algorithm>
#include <utility>

#include "base/error.h"
#include "base/message.h"
#include "base/text.h"
#include "formats/json/keys.h"
#include "formats/xml/names.h"

namespace rowtree::select {
namespace {

/// Cuts off what comes before the first `separator` outside brackets and quotes, and the separator too.
std::string_view take_part(std::string_view& text, char separator) {
  std::size_t end = 0;
  std::size_t depth = 0;
  for (char quote = 0; end < text.size() && (text[end] != separator || depth > 0 || quote != 0); ++end) {
    const char byte = text[end];
    if (quote != 0) {
      quote = byte == quote ? '\0' : quote;
    } else if (byte == '"' || byte == '\'') {
      quote = byte;
    } else {
      depth += byte == '[' ? 1 : byte == ']' && depth > 0 ? -1 : 0;
    }
  }
  const std::string_view part = text.substr(0, end);
  text.remove_prefix(end);
  take(text, separator);
  return part;
}

bool is_quoted(std::string_view step) { return step.starts_with('\'') || step.starts_with('"'); }

/// `take_until`, past the keys of JSON that stand in quotes.
std::string_view take_names(std::string_view& text, std::string_view delimiters) {
  const char* const start = text.data();
  while (!text.empty() && !delimiters.contains(text.front())) {
    if (is_quoted(text)) {
      json::take_quoted_key(text);
    } else {
      text.remove_prefix(1);
    }
  }
  return {start, text.data()};
}

std::string names_text(std::span<const Step> steps) {
  std::string text;
  for (const Step& step : steps)
    text += concat({text.empty() ? "" : "/", step.is_attribute ? "@" : "", step.qualified()});
  return text.empty() ? "." : text;
}

class Parser {
 public:
  Parser(std::string_view text, std::string_view option) : text_(trimmed(text)), rest_(text_), option_(option) {}

  ElementPath element_path() {
    ElementPath path{.text = std::string(text_), .option = option_, .steps = {}};
    bool at_any_depth = !take(rest_, '/');
    while (!rest_.empty()) {
      at_any_depth |= take(rest_, '/');
      Step& step = path.steps.emplace_back(next_step(take_part(rest_, '/')));
      if (step.is_attribute) refuse("it must name an element, not an attribute");
      if (step.index > 0) refuse("a position in brackets works only in a column's path");
      if (step.looks_inside()) {
        refuse("an element is picked at its start tag, so a condition here can test only its attributes");
      }
      step.at_any_depth = at_any_depth;
      at_any_depth = false;
    }
    if (path.steps.empty()) refuse("it names no element");
    return path;
  }

  ColumnPath column_path() {
    if (text_.empty()) refuse("it is empty; \".\" is the record's own text");
    ColumnPath path;
    path.is_absolute = take(rest_, '/');
    while (!rest_.empty()) {
      if (path.is_attribute()) refuse("an attribute must be the last step");
      const std::string_view part = take_part(rest_, '/');
      if (part.empty()) refuse("\"//\" does not work here, so write out every step");
      if (part == "." || (part == "text()" && rest_.empty())) continue;
      if (part != "..") {
        const Step& step = path.steps.emplace_back(next_step(part));
        if (path.leaves_record() && step.index > 0 && step.looks_inside()) {
          refuse("outside the record, a position cannot follow a condition on what an element holds");
        }
      } else if (path.is_absolute || !path.steps.empty()) {
        refuse("\"..\" works only at the start");
      } else {
        ++path.levels_up;
      }
    }
    if (path.leaves_record() && path.steps.empty()) refuse("it must end in an element's or an attribute's name");
    return path;
  }

 private:
  [[noreturn]] void refuse(std::string_view cause) const { refuse_path(text_, option_, cause); }

  [[nodiscard]] Step named_step(std::string_view part) const {
    Step step;
    std::string_view name = part;
    if (is_quoted(name)) {
      step.local = json::step_of(json::take_quoted_key(name));
      if (!name.empty()) refuse("a key in quotes must be its whole step");
      return step;
    }
    step.is_attribute = take(name, '@');
    const bool has_prefix = name.contains(':');
    if (has_prefix) step.prefix = take_part(name, ':');
    step.local = name;
    if ((has_prefix && step.prefix != "*" && !xml::is_ncname(step.prefix)) ||
        !(step.is_wildcard() || xml::is_ncname(name))) {
      refuse(concat({excerpt(part), " is not an XML name"}));
    }
    if (step.is_wildcard() && step.prefix == "*") step.prefix.clear();
    return step;
  }

  [[nodiscard]] Step next_step(std::string_view part) const {
    Step step = named_step(take_names(part, "["));
    while (!part.empty()) {
      if (step.is_attribute) refuse("an attribute takes no brackets");
      if (step.index > 0) refuse("a position must come last in its step");
      if (!take(part, '[')) refuse("a bracket can be followed only by another, or by the next step");
      const char* const start = part.data();
      const std::string_view inside = take_part(part, ']');
      if (part.data() == start + inside.size()) refuse("a bracket or a quote is not closed");
      std::string_view rest = trimmed(inside);
      if (const std::string_view digits = take_digits(rest); digits.empty()) {
        step.conditions.push_back(condition_in(rest));
      } else {
        step.index = static_cast<std::uint32_t>(number_up_to(digits, UINT32_MAX));
        if (!rest.empty() || step.index == 0) refuse("a position is a whole number, counted from 1");
      }
    }
    return step;
  }

  [[nodiscard]] Condition condition_in(std::string_view rest) const {
    constexpr std::string_view kForms =
        R"(a condition is [path], [path="text"] or [path!="text"], and [a][b] asks for both)";
    Condition condition;
    std::string_view path = trimmed(take_names(rest, "!="));
    if (path.empty() || path.starts_with('/') || path.contains("..") || path.contains("//")) {
      refuse("a condition's path must lead from its element down, step by step");
    }
    while (!path.empty()) {
      const std::string_view part = take_part(path, '/');
      if (part == "." || (part == "text()" && path.empty())) continue;
      if (!is_quoted(part) && part.find_first_of("[(<> ") != std::string_view::npos) refuse(kForms);
      if (condition.steps.emplace_back(named_step(part)).is_attribute && !path.empty())
        refuse("an attribute must be the last step");
    }
    if (rest.empty()) return condition;
    condition.test = take(rest, '!') ? Condition::Test::differs : Condition::Test::equals;
    if (!take(rest, '=')) refuse(kForms);
    rest = trimmed(rest);
    const char quote = rest.starts_with('\'') ? '\'' : '"';
    if (!take(rest, quote)) refuse("a condition compares text, which needs quotes around it");
    // A quote that is doubled stands for itself.
    for (;;) {
      condition.value += take_until(rest, {&quote, 1});
      take(rest, quote);
      if (!take(rest, quote)) break;
      condition.value += quote;
    }
    if (!rest.empty()) refuse(kForms);
    return condition;
  }

  std::string_view text_;
  std::string_view rest_;
  std::string_view option_;
};

}  // namespace

std::string Step::qualified() const { return concat({prefix, prefix.empty() ? "" : ":", local}); }

bool Condition::is_on_attribute() const { return steps.size() == 1 && steps.front().is_attribute; }

bool Step::looks_inside() const { return !std::ranges::all_of(conditions, &Condition::is_on_attribute); }

bool ElementPath::has_conditions() const {
  return std::ranges::any_of(steps, [](const Step& step) { return !step.conditions.empty(); });
}

std::string Step::conditions_text() const {
  std::string text;
  for (const Condition& condition : conditions) {
    text += concat({"[", names_text(condition.steps)});
    if (condition.test != Condition::Test::exists) {
      const char quote = condition.value.contains('"') ? '\'' : '"';
      text += condition.test == Condition::Test::equals ? "=" : "!=";
      text += quote;
      for (const char byte : condition.value) text.append(byte == quote ? 2 : 1, byte);
      text += quote;
    }
    text += ']';
  }
  return text;
}

std::string ColumnPath::text() const {
  if (steps.empty()) return ".";
  std::string text = is_absolute ? "/" : "";
  for (std::uint32_t level = 0; level < levels_up; ++level) text += "../";
  for (const Step& step : steps) {
    text += concat({&step == steps.data() ? "" : "/", step.is_attribute ? "@" : "", step.qualified()});
    text += step.conditions_text();
    if (step.index > 0) text += concat({"[", step.index, "]"});
  }
  return text;
}

void refuse_path(std::string_view text, std::string_view option, std::string_view cause, Remedies remedies) {
  Error error = make_error("OPTION_BAD_PATH", {}, {"has the bad path ", excerpt(text), ": ", cause}, remedies);
  error.subject = option;
  throw std::move(error);
}

ElementPath parse_element_path(std::string_view text, std::string_view option) {
  return Parser(text, option).element_path();
}

ColumnPath parse_source_path(std::string_view text, std::string_view option) {
  return Parser(text, option).column_path();
}

ColumnPath parse_column_path(std::string_view text, std::string_view option) {
  ColumnPath path = parse_source_path(text, option);
  for (const Step& step : path.steps) {
    if (is_quoted(step.local)) refuse_path(text, option, concat({step.local, " is not an XML name"}));
  }
  const auto selects = [](const Step& step) { return !step.conditions.empty() || step.prefix == "*"; };
  if (!path.leaves_record() && std::ranges::any_of(path.steps, selects)) {
    refuse_path(text, option, "conditions and *:name work only where XML is read");
  }
  return path;
}

void parse_element_paths(std::string_view list, std::string_view option, std::vector<ElementPath>& paths) {
  while (!list.empty()) {
    const std::string_view text = trimmed(take_part(list, ','));
    if (!text.empty()) paths.push_back(parse_element_path(text, option));
  }
}

}  // namespace rowtree::select
