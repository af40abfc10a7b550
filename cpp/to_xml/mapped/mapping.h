// What the user says about how rows become elements. The texts are views of the job's options.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>
#include <vector>

#include "xml/writer.h"

namespace rowtree::mapped {

enum class LinkKind : std::uint8_t { none, column, constant, nil, sum, count, index };
enum class Documents : std::uint8_t { all, row, by_column };
enum class ZoneMode : std::uint8_t { as_given, never, not_for_date, always };

/// One entry of `links`, `keys`, `when` or `rowElement`.
struct Rule {
  std::string_view path;
  LinkKind kind = LinkKind::none;
  /// A column's name, a constant, or the path that is counted.
  std::string_view text;
};

struct Mapping {
  std::string_view root;
  std::vector<xml::Declaration> namespaces;
  std::vector<Rule> links;
  bool auto_link = false;
  std::vector<Rule> row_elements;
  /// One for each column, or one of no kind for an empty list.
  std::vector<Rule> keys;
  std::vector<Rule> when;
  Documents documents = Documents::all;
  std::string_view document_column;

  ZoneMode zone_mode = ZoneMode::as_given;
  /// Empty for none.
  std::string_view time_zone;
  std::size_t min_decimals = 0;
  xml::Formatting formatting;
};

}  // namespace rowtree::mapped
