// Signs that a row is not data.
#pragma once

#include <algorithm>
#include <cstddef>
#include <string_view>

#include "base/text.h"
#include "table/row.h"

namespace rowtree::table {

/// False for a title or a note.
inline bool has_more_than_first_cell(const Row& row) {
  return std::ranges::any_of(row.cells.subspan(1), [](std::string_view cell) { return !trimmed(cell).empty(); });
}

/// Whether the first filled cell is a label such as "Total" or "Summe:".
inline bool looks_like_total(const Row& row) {
  std::size_t column = 0;
  while (row.cells[column].empty() && column + 1 < row.cells.size()) ++column;
  std::string_view label = row.cells[column];
  if (label.size() < 3) return false;
  const auto begins = [&](std::string_view start) {
    return (label[0] | ' ') == start[0] && (label[1] | ' ') == start[1];
  };
  if (!begins("to") && !begins("su") && !begins("ge") && !begins("gr")) [[likely]]
    return false;
  label = trimmed(label.substr(0, label.find(':')));
  return find_word("total|totals|totaal|totale|grand total|sum|suma|summe|gesamt|gesamtsumme|", label) >= 0;
}

}  // namespace rowtree::table
