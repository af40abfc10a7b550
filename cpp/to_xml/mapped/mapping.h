// The options `links`, `keys`, `when`, `rowElement` and `documents` as one tree of paths, before any schema is asked.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "base/message.h"
#include "base/value.h"
#include "table/field.h"
#include "table/names.h"
#include "xml/names.h"

namespace rowtree::generate {

using table::kNone;

/// Faults are gathered rather than thrown, since `suggestLinks` lists them all.
struct Findings {
  void add_problem(const char* code, std::string_view path, Pieces message);
  /// Throws the first problem, or else the open items, if there are any.
  void fail_if_any() const;

  struct Problem {
    const char* code;
    std::string path;
    std::string message;
  };
  std::vector<Problem> problems;
  /// The required items that have no link. A link under any one of an entry's paths settles it.
  std::vector<std::vector<std::string>> open;
};

/// "a, b or c", cut short when there are many.
std::string list_choices(std::span<const std::string> choices);

struct Link {
  enum class Kind : std::uint8_t { none, column, constant, nil, sum, count, index };

  Kind kind = Kind::none;
  /// Of `column` and `sum`: an index into the fields. `kNone` when the table lacks it.
  std::size_t column = kNone;
  /// The constant, or the path that is counted.
  std::string text;
};

/// One step of the options' paths, with all that they say about it.
struct Step {
  /// The child elements called `child_name`, by position; or the attribute, when it starts with `@`.
  [[nodiscard]] std::span<Step* const> named(std::string_view child_name) const;
  /// For messages: the path, or "the root".
  [[nodiscard]] std::string_view label() const;

  /// A local name. An attribute's starts with `@`, and keeps the prefix `xsi:` or `xml:`.
  std::string name;
  std::uint32_t position = 1;
  /// A path gave the position: the step stands for one instance, not for all.
  bool is_pinned = false;
  std::string path;
  /// `path` without positions.
  std::string plain_path;
  /// Sorted by name and position, once the mapping is complete.
  std::vector<Step*> children;

  Link link;
  bool has_keys = false;
  std::vector<std::size_t> keys;
  std::size_t when = kNone;
  /// Its place in `rowElement`.
  std::size_t row_rank = kNone;

  /// The plan has an item for it.
  bool is_placed = false;
};

enum class Documents : std::uint8_t { all, row, by_column };

class Mapping {
 public:
  Mapping(const Value& options, std::span<const table::Field> fields, Findings& findings);

  /// The step at `path`, which is added if it is new.
  Step& step_at(std::string_view path, std::string_view option);
  /// A step that no option names, for an element that the schema requires.
  Step& implied_step(const Step& parent, std::string_view name, std::uint32_t position);
  /// Links `path` to a column, unless it is linked already.
  bool link_column(std::string_view path, std::size_t column);
  /// Call after the last change.
  void complete();

  [[nodiscard]] Step& root() const { return *steps_.front(); }
  [[nodiscard]] std::span<const table::Field> fields() const { return fields_; }
  [[nodiscard]] bool uses_column(std::size_t column) const { return uses_[column] != 0; }
  /// It fills an item, rather than only being summed or telling groups apart.
  [[nodiscard]] bool links_column(std::size_t column) const { return (uses_[column] & kLinked) != 0; }

  Documents documents = Documents::all;
  std::size_t document_column = kNone;
  std::size_t row_elements = 0;

 private:
  static constexpr std::uint8_t kNamed = 1;
  static constexpr std::uint8_t kLinked = 2;

  Link read_link(const Value& link, std::string_view path);
  std::size_t find_column(std::string_view name, std::string_view option, std::string_view path);

  std::span<const table::Field> fields_;
  Findings* findings_;
  std::vector<std::unique_ptr<Step>> steps_;
  xml::NameMap steps_by_path_;
  table::NameIndex columns_;
  /// By column.
  std::vector<std::uint8_t> uses_;
};

/// `parent/name[position]`, without the parts that go without saying.
std::string join_path(std::string_view parent, std::string_view name, std::uint32_t position = 1);
/// `path` as `Step::plain_path` spells it.
std::string plain_path_of(std::string_view path, std::string_view option);

}  // namespace rowtree::generate
