// What the user says about how rows become elements. The texts are views of the job's options.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

#include "base/invalid_rows.h"
#include "formats/xml/writer.h"
#include "pipeline/field.h"

namespace rowtree::mapped {

using table::kNone;

/// As a path's last step, text between the children of an element.
inline constexpr std::string_view kTextStep = "#text";

/// From `sum` on they are computed. Only a formula can ask for a `total`.
enum class LinkKind : std::uint8_t { none, column, constant, nil, sum, count, index, total, formula };
enum class Documents : std::uint8_t { all, row, by_column, by_size };
enum class ZoneMode : std::uint8_t { as_given, never, not_for_date, always };

/// One entry of `links`, `keys`, `when` and their like.
struct Rule {
  std::string_view path;
  LinkKind kind = LinkKind::none;
  /// A column's name, a constant, a formula, or the path that is counted.
  std::string_view text;
  /// Of a column that is split.
  std::string_view separator;
  /// The column holds the element's inner XML.
  bool is_xml = false;
};

/// How one table belongs to the others.
struct TableRule {
  struct Match {
    std::string_view own;
    std::string_view parents;
  };

  std::string_view name;
  /// For messages. The main table's name means nothing to those who edit it.
  std::string_view label;
  /// An earlier table. None for the main one, and for one that fills a part of the document on its own.
  std::size_t parent = kNone;
  std::vector<Match> on;
  std::vector<std::string_view> row_elements;
};

struct Mapping {
  /// Otherwise `sample`, or else the links themselves, give the shape.
  bool has_schema = true;
  std::optional<std::string_view> sample;
  std::string_view root;
  std::vector<xml::Declaration> namespaces;

  /// Those that make elements. The first is the main one, and a lookup (lookup.h) is part of its parent.
  std::vector<TableRule> tables;
  std::vector<Rule> links;
  bool auto_link = false;
  /// One for each column, or one of no kind for an empty list.
  std::vector<Rule> keys;
  std::vector<Rule> when;
  std::vector<std::string_view> cdata;
  /// One with a column holds only where that is true.
  std::vector<Rule> keep_empty;
  std::vector<Rule> order;
  /// What stands between the XML declaration and the root.
  std::string_view prolog;
  /// White space is a value, and an attribute is a reason to write an element whose text is blank.
  bool has_exact_cells = false;
  /// The columns whose sums take one amount from each group that writes them.
  std::vector<std::string_view> sum_once;

  Documents documents = Documents::all;
  std::string_view document_column;
  /// 0 for no limit.
  std::uint64_t document_rows = 0;
  std::uint64_t document_bytes = 0;
  OnInvalidRow on_invalid_row = OnInvalidRow::error;
  bool rejects_whole = false;

  /// Of constants.
  table::Spelling spelling;
  ZoneMode zone_mode = ZoneMode::as_given;
  /// Empty for none.
  std::string_view time_zone;
  std::size_t min_decimals = 0;
  xml::Formatting formatting;

  /// Whether a row of `table` has the cells of `other`, which is then the table itself or one above it.
  [[nodiscard]] bool sees(std::size_t table, std::size_t other) const {
    while (table != kNone && table != other) table = tables[table].parent;
    return table != kNone;
  }
};

}  // namespace rowtree::mapped
