// Where each field of a record goes in the records layout: its element or attribute, by heading or by `columns`.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "base/diagnostics.h"
#include "base/limits.h"
#include "pipeline/field.h"
#include "pipeline/names.h"
#include "select/syntax.h"
#include "to_xml/records/settings.h"

namespace rowtree::records {

/// An element or an attribute. Node 0 is the record's own element, and in a link 0 is none.
struct Node {
  std::string name;
  bool is_attribute = false;
  bool is_cdata = false;
  bool is_flag = false;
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
  /// Checks the names and paths of the settings.
  ElementPlanner(const Settings& settings, const Limits& limits, Diagnostics diagnostics);

  /// `text` itself if that is a valid name, else the nearest that is.
  [[nodiscard]] std::string valid_name(std::string_view text) const;

  /// Before each table.
  void begin();
  /// Parents come before their children. `taken` are the names of the record's child records.
  std::vector<Node> plan(const table::RecordType& type, std::span<const std::string> taken);
  /// Once every type is planned: fails for an item of `columns` or `cdata` that matched no field. Gives the heading and
  /// path of every field, for the report.
  Value finish();

 private:
  struct Column {
    std::string_view heading;
    std::string_view record_type;
    select::ColumnPath path;
    bool is_flag = false;
    bool is_used = false;
  };

  /// Null if the prefix is not bound.
  [[nodiscard]] const std::string* uri_of(std::string_view prefix) const;
  [[nodiscard]] bool is_bound(std::string_view prefix) const { return prefix == "xml" || uri_of(prefix) != nullptr; }
  void check_name(std::string_view name, std::string_view option) const;
  void add_column(const Placement& placement, Diagnostics diagnostics);
  void place(const table::RecordType& type, std::size_t field, const select::ColumnPath& path, bool is_flag = false);
  void mark_cdata(std::uint32_t node, const select::ColumnPath& path);
  std::uint32_t child_of(std::uint32_t parent, const select::Step& step);

  const Settings* settings_;
  const Limits* limits_;
  std::vector<Column> columns_;
  std::vector<Column> cdata_;
  Value placed_;
  /// Of the type being planned.
  std::vector<Node> nodes_;
  NameMap nodes_by_step_;
};

}  // namespace rowtree::records
