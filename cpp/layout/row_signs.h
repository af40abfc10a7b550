// Signs of what a row is: a title, headings, data, a total.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <string_view>
#include <vector>

#include "base/text.h"
#include "pipeline/row.h"
#include "values/null_words.h"

namespace rowtree::table {

/// False for a title or a note.
inline bool has_more_than_first_cell(const Row& row) {
  return std::ranges::any_of(row.cells.subspan(1), [](std::string_view cell) { return !trimmed(cell).empty(); });
}

/// Up to the last cell that is not blank, and at least 1.
std::size_t filled_width(const Row& row);
/// The line on which a row of text ends.
std::uint64_t last_line_of(const Row& row);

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

/// What a cell looks like, however it is spelled. A `code` is digits with a leading zero, an `address` is for mail or
/// the web.
enum class Look : std::uint8_t { blank, label, number, code, moment, address };
Look look_of(std::string_view cell);
constexpr bool is_value(Look look) { return look > Look::label; }
bool has_value(const Row& row);

/// What the cells of some rows look like, column by column.
class ColumnLooks {
 public:
  void add(const Row& row);

  /// Whether the column has values, and no labels.
  [[nodiscard]] bool holds_values(std::size_t column) const;
  /// How many of the row's cells stand out from a column of values.
  [[nodiscard]] std::size_t count_unlike(const Row& row) const;
  /// Whether the row has values as these columns do. Years or codes that head columns of numbers are not values.
  [[nodiscard]] bool fits(const Row& row) const;

 private:
  struct Column {
    /// One bit for each `Look`.
    unsigned looks = 0;
    std::size_t shortest = SIZE_MAX;
    std::size_t longest = 0;
    bool has_only_years = true;
  };

  [[nodiscard]] bool are_series(const Row& row, const std::vector<std::size_t>& columns) const;

  std::vector<Column> columns_;
};

}  // namespace rowtree::table
