// Where each field of a record goes in the records layout: its element or attribute, by heading or by `columns`.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "base/context.h"
#include "select/syntax.h"
#include "table/field.h"
#include "table/names.h"

namespace rowtree::records {

/// An element or an attribute. Node 0 is the record's own element, and in a link 0 is none.
struct Node {
  std::string name;
  bool is_attribute = false;
  /// The field that gives its text.
  std::size_t field = table::kNone;
  std::uint32_t parent = 0;
  std::uint32_t first_child = 0;
  std::uint32_t last_child = 0;
  std::uint32_t next_sibling = 0;
  /// For `tag[2]`, `tag[1]`: it must be written too, or the value would move up a place.
  std::uint32_t namesake_before = 0;
};

class ElementPlanner {
 public:
  /// Checks `namespaces` and the paths of `columns`.
  explicit ElementPlanner(Context& context);

  /// Fails unless the name that `option` gives is valid, and any prefix of it is bound.
  void check_name(std::string_view name, std::string_view option) const;
  /// `text` itself if that is a valid name, else the nearest that is.
  [[nodiscard]] std::string valid_name(std::string_view text) const;

  /// Parents come before their children. `taken` are the names of the record's child records.
  std::vector<Node> plan(const table::RecordType& type, std::span<const std::string> taken);
  /// Once every type is planned: fails for an item of `columns` that matched no field.
  void check_columns() const;
  /// The heading and path of every planned field, for the report.
  [[nodiscard]] const Value& placed() const { return placed_; }

 private:
  struct Column {
    std::string_view heading;
    path::ColumnPath path;
    bool is_used = false;
  };

  [[nodiscard]] bool is_bound(std::string_view prefix) const;
  void add_column(std::string_view heading, std::string_view path_text);
  void place(const table::RecordType& type, std::size_t field, const path::ColumnPath& path);
  std::uint32_t child_of(std::uint32_t parent, const path::Step& step);

  Context* context_;
  std::vector<Column> columns_;
  Value placed_ = Value::array();
  /// Of the type being planned.
  std::vector<Node> nodes_;
  table::NameMap nodes_by_step_;
};

}  // namespace rowtree::records
