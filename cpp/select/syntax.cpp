#include "select/syntax.h"

#include <utility>

#include "base/error.h"
#include "base/message.h"
#include "base/text.h"
#include "xml/names.h"

namespace rowtree::select {
namespace {

/// Cuts off what comes before the first `separator`, and the separator too.
std::string_view take_part(std::string_view& text, char separator) {
  const std::string_view part = take_until(text, {&separator, 1});
  take(text, separator);
  return part;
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
  [[noreturn]] void refuse(std::string_view cause) const { refuse_path(text_, option_, cause); }

  [[nodiscard]] std::uint32_t position_in(std::string_view brackets) const {
    take(brackets, '[');
    const std::uint64_t position = number_up_to(take_digits(brackets), UINT32_MAX);
    if (brackets != "]" || position == 0) refuse("brackets can hold only a position, counted from 1");
    return static_cast<std::uint32_t>(position);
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
    if (has_prefix) step.prefix = take_part(name, ':');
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

void refuse_path(std::string_view text, std::string_view option, std::string_view cause) {
  Error error = make_error("OPTION_BAD_PATH", {}, {"has the bad path ", excerpt(text), ": ", cause});
  error.subject = option;
  throw std::move(error);
}

ElementPath parse_element_path(std::string_view text, std::string_view option) {
  return Parser(text, option).element_path();
}

ColumnPath parse_column_path(std::string_view text, std::string_view option) {
  return Parser(text, option).column_path();
}

void parse_element_paths(std::string_view list, std::string_view option, std::vector<ElementPath>& paths) {
  while (!list.empty()) {
    const std::string_view text = trimmed(take_part(list, ','));
    if (!text.empty()) paths.push_back(parse_element_path(text, option));
  }
}

}  // namespace rowtree::select
