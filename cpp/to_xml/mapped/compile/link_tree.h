// A mapping's paths as one tree, with its columns found and its formulas parsed, before any schema is asked.
#pragma once

#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "base/name_table.h"
#include "to_xml/mapped/compile/columns.h"
#include "to_xml/mapped/compile/implied_schema.h"

namespace rowtree::mapped {

struct LinkStep;

/// A formula that reads one row is a `column`, and one that reads nothing is a `constant`.
struct Link {
  LinkKind kind = LinkKind::none;
  /// Of `column` and `sum`. `kNone` when the table lacks it.
  std::size_t column = kNone;
  /// The constant, the formula, or the path that is counted or totalled.
  std::string text;
  formula::Formula* formula = nullptr;
  /// Of a formula over several rows: a step of its own for each of its references.
  std::vector<LinkStep*> operands;
};

/// One step of the mapping's paths, with all that the mapping says about it.
struct LinkStep {
  /// The child elements called `child_name`, by position; or the attribute, when it starts with `@`.
  [[nodiscard]] std::span<LinkStep* const> named(std::string_view child_name) const;
  /// For messages: the path, or "the root".
  [[nodiscard]] std::string_view label() const { return path.empty() ? std::string_view("the root") : path; }

  /// An attribute's starts with `@`. With a schema it is the local name, but for the prefixes `xsi:` and `xml:`.
  std::string name;
  std::uint32_t position = 1;
  /// A path gave the position: the step stands for one instance, not for all.
  bool is_pinned = false;
  std::string path;
  /// `path` without positions.
  std::string plain_path;
  /// Sorted by name and position, once the tree is complete.
  std::vector<LinkStep*> children;
  /// Without a schema: its item in the implied schema, unless the sample has none.
  ImpliedSchema::Item* item = nullptr;

  Link link;
  bool has_keys = false;
  std::vector<std::size_t> keys;
  std::size_t when = kNone;
  /// Its place among the row elements of `row_table`.
  std::size_t row_rank = kNone;
  std::size_t row_table = 0;
  bool is_cdata = false;
  bool holds_xml = false;
  bool keeps_empty = false;
  /// Steps of their own, for the column that says where it is written though empty, and for its place among siblings.
  LinkStep* marker = nullptr;
  LinkStep* order = nullptr;

  /// The element tree has an item for it.
  bool is_placed = false;
};

class LinkTree {
 public:
  /// `implied` is null with a schema. Otherwise it learns the paths, and which of them repeat.
  LinkTree(const Mapping& mapping, Columns& columns, ImpliedSchema* implied, Problems& problems);

  /// A step that the mapping does not name, for an item that the schema requires.
  LinkStep& implied_step(const LinkStep& parent, std::string_view name, std::uint32_t position);
  /// Links `path` to a column, unless it is linked already.
  bool link_column(std::string_view path, std::size_t column);
  /// Call after the last change.
  void complete();

  [[nodiscard]] LinkStep& root() const { return *steps_.front(); }
  [[nodiscard]] LinkStep& document_id() const { return *steps_[1]; }
  [[nodiscard]] bool has_schema() const { return implied_ == nullptr; }
  [[nodiscard]] bool has_exact_cells() const { return has_exact_cells_; }
  [[nodiscard]] Fields fields() const { return columns_->given(); }
  [[nodiscard]] bool uses_column(std::size_t column) const {
    const table::Field& field = columns_->field(column);
    return (*columns_)[column].is_used || field.is_read_by_formula || field.is_looked_up;
  }
  [[nodiscard]] bool links_column(std::size_t column) const { return (*columns_)[column].is_linked; }

 private:
  /// The step is added if it is new. `option` is for messages.
  LinkStep& step_at(std::string_view path, std::string_view option);
  [[nodiscard]] std::string plain_path_of(std::string_view path) const;
  /// The table whose row element is nearest above `step`, or is the step itself.
  [[nodiscard]] std::size_t table_at(const LinkStep& step) const;
  void add_link(const Rule& rule, LinkStep& step);
  void add_formula(const Rule& rule, LinkStep& step);
  void add_condition(const Rule& rule, LinkStep& step);
  /// A step that only reads a column on behalf of `step`.
  LinkStep* side_step(const LinkStep& step, std::size_t column, std::string_view option);
  void require_no_schema(const LinkStep& step, std::string_view feature);
  void check_position(const LinkStep& parent, const LinkStep& step);
  void repeat(const LinkStep& step) const;

  Columns* columns_;
  ImpliedSchema* implied_;
  Problems* problems_;
  bool has_exact_cells_;
  std::vector<std::unique_ptr<LinkStep>> steps_;
  NameMap steps_by_path_;
};

/// `parent/name[position]`, without the parts that go without saying.
std::string join_path(std::string_view parent, std::string_view name, std::uint32_t position = 1);

}  // namespace rowtree::mapped
