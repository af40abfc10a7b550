// What a row says of a cell that comes from JSON.
#pragma once

#include <string_view>

#include "base/text.h"
#include "formats/json/node.h"
#include "pipeline/row.h"

namespace rowtree::json {

/// `Kind::none` is a missing value. An empty number is how a row says `null`.
inline table::CellType cell_type(Kind kind, std::string_view text) {
  if (kind == Kind::boolean) return table::CellType::boolean;
  if (kind == Kind::number || (kind != Kind::string && text.empty())) return table::CellType::number;
  // JSON has no other way to write a date than as a string.
  const bool may_be_date =
      text.size() >= sizeof "2026-03-01" - 1 && text[4] == '-' && text[7] == '-' && is_digit(text[0]);
  return may_be_date ? table::CellType::unknown : table::CellType::text;
}

}  // namespace rowtree::json
