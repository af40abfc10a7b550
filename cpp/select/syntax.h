// The two kinds of path: one picks elements of a document, the other a value as seen from a record.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "base/error.h"

namespace rowtree::select {

struct Step;

/// `[@id]`, `[@type="x"]`, `[Tp/Cd!='x']`. As in XPath, it holds if any value at its path passes.
struct Condition {
  enum class Test : std::uint8_t { exists, equals, differs };

  /// From the element down, without brackets of their own. None for its text.
  std::vector<Step> steps;
  Test test = Test::exists;
  std::string value;

  [[nodiscard]] bool accepts(std::string_view found) const {
    return test == Test::exists || (found == value) == (test == Test::equals);
  }
  /// The start tag decides it.
  [[nodiscard]] bool is_on_attribute() const;
};

struct Step {
  /// Empty for a bare name, and "*" for a name in any namespace.
  std::string prefix;
  /// "*" stands for any name.
  std::string local;
  std::vector<Condition> conditions;
  /// The `2` of `tag[2]`, else 0. It counts the elements that meet the conditions. Only in a column path.
  std::uint32_t index = 0;
  /// Only the last step of a column path can be an attribute.
  bool is_attribute = false;
  /// The step follows `//`. Only in an element path.
  bool at_any_depth = false;

  [[nodiscard]] bool is_wildcard() const { return local == "*"; }
  /// `p:x` or `x`.
  [[nodiscard]] std::string qualified() const;
  /// Its conditions, each in its brackets.
  [[nodiscard]] std::string conditions_text() const;
  [[nodiscard]] bool looks_inside() const;
};

/// `/a/b`, `//a/b`, `/a//b`, `/a/*`, `//p:x`. One that starts with a name is read as if it started with `//`.
struct ElementPath {
  /// As the user wrote it, and where, for messages.
  std::string text;
  std::string_view option;
  /// Never empty.
  std::vector<Step> steps;

  [[nodiscard]] bool has_conditions() const;
};

/// `a/b`, `@id`, `./@id`, `.`, `../@time`, `tag[2]`, `p:x`, `a/*`, `/root/header/@date`. A final `text()` is allowed,
/// and changes nothing.
struct ColumnPath {
  /// The first step names the document's root.
  bool is_absolute = false;
  /// How many `..` come before the steps.
  std::uint32_t levels_up = 0;
  /// Empty only for `.`, the record's own text.
  std::vector<Step> steps;

  [[nodiscard]] bool leaves_record() const { return is_absolute || levels_up > 0; }
  [[nodiscard]] bool is_attribute() const { return !steps.empty() && steps.back().is_attribute; }
  /// All steps but one to an attribute.
  [[nodiscard]] std::span<const Step> element_steps() const {
    return {steps.data(), steps.size() - (is_attribute() ? 1 : 0)};
  }
  /// The shortest spelling, which parses to the same path.
  [[nodiscard]] std::string text() const;
};

/// OPTION_BAD_PATH, with which each parser fails too.
[[noreturn]] void refuse_path(std::string_view text, std::string_view option, std::string_view cause,
                              Remedies remedies = {});

ElementPath parse_element_path(std::string_view text, std::string_view option);
/// For a value to be read.
ColumnPath parse_source_path(std::string_view text, std::string_view option);
/// For a value to be written: without conditions, and without `*:name`.
ColumnPath parse_column_path(std::string_view text, std::string_view option);
/// Adds the paths of a text that has commas between them.
void parse_element_paths(std::string_view list, std::string_view option, std::vector<ElementPath>& paths);

}  // namespace rowtree::select

namespace rowtree {
namespace path = select;
}
