// A mapping's paths as one tree, with its columns found in the table, before any schema is asked.
#pragma once

#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "base/name_table.h"
#include "table/field.h"
#include "table/names.h"
#include "to_xml/mapped/mapping.h"
#include "to_xml/mapped/problems.h"

namespace rowtree::mapped {

using table::kNone;

struct Link {
  LinkKind kind = LinkKind::none;
  /// Of `column` and `sum`: an index into the fields. `kNone` when the table lacks it.
  std::size_t column = kNone;
  /// The constant, or the path that is counted.
  std::string text;
};

/// One step of the mapping's paths, with all that the mapping says about it.
struct Step {
  /// The child elements called `child_name`, by position; or the attribute, when it starts with `@`.
  [[nodiscard]] std::span<Step* const> named(std::string_view child_name) const;
  /// For messages: the path, or "the root".
  [[nodiscard]] std::string_view label() const { return path.empty() ? std::string_view("the root") : path; }

  /// A local name. An attribute's starts with `@`, and keeps the prefix `xsi:` or `xml:`.
  std::string name;
  std::uint32_t position = 1;
  /// A path gave the position: the step stands for one instance, not for all.
  bool is_pinned = false;
  std::string path;
  /// `path` without positions.
  std::string plain_path;
  /// Sorted by name and position, once the tree is complete.
  std::vector<Step*> children;

  Link link;
  bool has_keys = false;
  std::vector<std::size_t> keys;
  std::size_t when = kNone;
  /// Its place among the row elements.
  std::size_t row_rank = kNone;

  /// The element tree has an item for it.
  bool is_placed = false;
};

class LinkTree {
 public:
  LinkTree(const Mapping& mapping, std::span<const table::Field> fields, Problems& problems);

  /// A step that the mapping does not name, for an item that the schema requires.
  Step& implied_step(const Step& parent, std::string_view name, std::uint32_t position);
  /// Links `path` to a column, unless it is linked already.
  bool link_column(std::string_view path, std::size_t column);
  /// Call after the last change.
  void complete();

  [[nodiscard]] Step& root() const { return *steps_.front(); }
  [[nodiscard]] Step& document_id() const { return *steps_[1]; }
  [[nodiscard]] std::span<const table::Field> fields() const { return fields_; }
  [[nodiscard]] bool uses_column(std::size_t column) const { return uses_[column] != 0; }
  /// It fills an item, rather than only being summed or telling groups apart.
  [[nodiscard]] bool links_column(std::size_t column) const { return (uses_[column] & kLinked) != 0; }

 private:
  static constexpr std::uint8_t kNamed = 1;
  static constexpr std::uint8_t kLinked = 2;

  /// The step is added if it is new. `option` is for messages.
  Step& step_at(std::string_view path, std::string_view option);
  void add_link(const Rule& rule);
  std::size_t find_column(const Rule& rule, std::string_view purpose);

  std::span<const table::Field> fields_;
  Problems* problems_;
  std::vector<std::unique_ptr<Step>> steps_;
  NameMap steps_by_path_;
  table::NameIndex columns_;
  /// By column.
  std::vector<std::uint8_t> uses_;
};

/// `parent/name[position]`, without the parts that go without saying.
std::string join_path(std::string_view parent, std::string_view name, std::uint32_t position = 1);

}  // namespace rowtree::mapped
