#include "select/syntax.h"

#include <span>

#include "base/error.h"
#include "base/message.h"
#include "xml/names.h"

namespace rowtree::path {
namespace {

std::string_view trimmed(std::string_view text) {
  while (!text.empty() && xml::is_space(text.front())) text.remove_prefix(1);
  while (!text.empty() && xml::is_space(text.back())) text.remove_suffix(1);
  return text;
}

/// Cuts off what comes before the first `separator`, and the separator too.
std::string_view take_until(std::string_view& text, char separator) {
  const std::size_t end = text.find(separator);
  const std::string_view part = text.substr(0, end);
  text.remove_prefix(end == std::string_view::npos ? text.size() : end + 1);
  return part;
}

class Parser {
 public:
  Parser(std::string_view text, std::string_view option) : text_(trimmed(text)), rest_(text_), option_(option) {}

  ElementPath element_path() {
    ElementPath path{.text = std::string(text_), .steps = {}};
    bool at_any_depth = !skip_slash();
    while (!rest_.empty()) {
      at_any_depth |= skip_slash();
      Step& step = path.steps.emplace_back(next_step(take_until(rest_, '/')));
      if (step.is_attribute) refuse("it must name an element, not an attribute");
      if (step.index > 0) refuse("a position in brackets works only in a column's path");
      step.at_any_depth = at_any_depth;
      at_any_depth = false;
    }
    if (path.steps.empty()) refuse("it names no element");
    return path;
  }

  ColumnPath column_path() {
    if (text_.empty()) refuse("it is empty; \".\" is the record's own text");
    ColumnPath path;
    path.is_absolute = skip_slash();
    while (!rest_.empty()) {
      if (path.is_attribute()) refuse("an attribute must be the last step");
      const std::string_view part = take_until(rest_, '/');
      if (part.empty()) refuse("\"//\" does not work here, so write out every step");
      if (part == "." || (part == "text()" && rest_.empty())) continue;
      if (part != "..") {
        path.steps.push_back(next_step(part));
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
  [[noreturn]] void refuse(std::string_view cause) const {
    fail("OPTION_BAD_PATH", {}, {"`", option_, "` has the bad path ", excerpt(text_), ": ", cause});
  }

  bool skip_slash() {
    if (!rest_.starts_with('/')) return false;
    rest_.remove_prefix(1);
    return true;
  }

  [[nodiscard]] std::uint32_t position_in(std::string_view brackets) const {
    constexpr std::size_t kMostDigits = 9;
    const std::string_view digits = brackets.substr(1, brackets.size() - 2);
    bool is_number = brackets.ends_with(']') && digits.size() <= kMostDigits;
    std::uint32_t position = 0;
    for (const char digit : digits) {
      is_number &= digit >= '0' && digit <= '9';
      position = position * 10 + static_cast<std::uint32_t>(digit - '0');
    }
    if (!is_number || position == 0) refuse("brackets can hold only a position, counted from 1");
    return position;
  }

  [[nodiscard]] Step next_step(std::string_view part) const {
    Step step;
    step.is_attribute = part.starts_with('@');
    std::string_view name = part.substr(step.is_attribute ? 1 : 0);
    if (const std::size_t bracket = name.find('['); bracket != std::string_view::npos) {
      if (step.is_attribute) refuse("an attribute takes no brackets");
      step.index = position_in(name.substr(bracket));
      name = name.substr(0, bracket);
    }
    const bool has_prefix = name.contains(':');
    if (has_prefix) step.prefix = take_until(name, ':');
    step.local = name;
    if ((has_prefix && !xml::is_ncname(step.prefix)) || !(step.is_wildcard() || xml::is_ncname(name))) {
      refuse(concat({excerpt(part), " is not an XML name"}));
    }
    return step;
  }

  std::string_view text_;
  std::string_view rest_;
  std::string_view option_;
};

}  // namespace

std::string Step::qualified() const { return concat({prefix, prefix.empty() ? "" : ":", local}); }

std::string ColumnPath::text() const {
  if (steps.empty()) return ".";
  std::string text = is_absolute ? "/" : "";
  for (std::uint32_t level = 0; level < levels_up; ++level) text += "../";
  for (const Step& step : steps) {
    text += concat({&step == steps.data() ? "" : "/", step.is_attribute ? "@" : "", step.qualified()});
    if (step.index > 0) text += concat({"[", step.index, "]"});
  }
  return text;
}

ElementPath parse_element_path(std::string_view text, std::string_view option) {
  return Parser(text, option).element_path();
}

ColumnPath parse_column_path(std::string_view text, std::string_view option) {
  return Parser(text, option).column_path();
}

std::vector<ElementPath> parse_element_paths(const Value& options, std::string_view option) {
  const Value& given = options[option];
  std::vector<ElementPath> paths;
  for (const Value& list : given.kind() == Value::Kind::array ? given.items() : std::span(&given, 1)) {
    for (std::string_view rest = list.text(); !rest.empty();) {
      const std::string_view text = trimmed(take_until(rest, ','));
      if (!text.empty()) paths.push_back(parse_element_path(text, option));
    }
  }
  return paths;
}

}  // namespace rowtree::path
