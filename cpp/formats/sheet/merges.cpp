#include "formats/sheet/merges.h"

#include <algorithm>
#include <utility>

#include "formats/sheet/stored_number.h"

namespace rowtree::sheet {
namespace {

/// Repeating an amount would double sums. A rate is none, and neither is a bare whole number that is a year or that
/// begins its row, as an order's number does.
bool holds_amount(const GridRow& row, std::size_t column) {
  const GridRow::Cell& cell = row.cells[column];
  if (cell.is_percentage) return false;
  if (!cell.format->label().empty()) return cell.type == table::CellType::number || is_digit(row.text_of(cell).front());
  if (cell.type != table::CellType::number) return false;
  const std::string_view number = row.text_of(cell);
  if (cell.format->main().is_quantity || !std::ranges::all_of(number, is_digit)) return true;
  const std::size_t year = small_number(number, 0);
  const auto is_filled = [](const GridRow::Cell& each) { return each.size > 0; };
  return (year < 1900 || year > 2100) && &*std::ranges::find_if(row.cells, is_filled) != &cell;
}

}  // namespace

void Merges::Merge::take_value(const GridRow& row, bool is_row_given) {
  if (row.line < range.first_line || !row.has_value(range.first_column)) return;
  const GridRow::Cell& cell = row.cells[range.first_column];
  text.append(row.text_of(cell));
  type = cell.type;
  is_percentage = cell.is_percentage;
  is_amount = holds_amount(row, range.first_column);
  is_given = is_row_given;
}

std::optional<std::size_t> Merges::apply(Grid& grid, OpenRow& row, bool is_given, bool was_row_before_given) {
  const GridRow& stored = grid.row();
  std::erase_if(open_, [&](const auto& open) { return open.second.range.last_line < stored.line; });
  while (grid.has_merge_by(stored.line)) {
    const Range range = grid.take_merge();
    if (range.last_line < stored.line) continue;
    Merge& merge = open_[range.first_column] = {.range = range};
    // The sheet may tell of a merge only now that a blank has made it matter.
    if (range.first_line < stored.line) merge.take_value(grid.row_before(), was_row_before_given);
    if (range.last_line > stored.line && merge.text.empty()) merge.take_value(stored, is_given);
  }

  std::optional<std::size_t> left_blank;
  std::uint32_t covered = 0;
  for (auto& [first, merge] : open_) {
    if (first >= row.cells.size()) break;
    if (row.cells[first].empty() && !merge.text.empty() && is_given) {
      if (merge.is_amount && merge.is_given) {
        left_blank = first;
      } else {
        row.cells[first] = merge.text.view();
        row.types[first] = merge.type;
        row.bytes += merge.text.size();
        if (merge.is_percentage) row.percentages.push_back(first);
        merge.is_given = true;
      }
    }
    // A cell that begins in a hidden column shows in the first visible one that it covers.
    std::uint32_t start = first;
    for (covered = std::max(covered, first + 1); covered <= merge.range.last_column && covered < row.cells.size();
         ++covered) {
      if (!row.cells[covered].empty()) continue;
      if (grid.is_hidden(start) && !grid.is_hidden(covered)) {
        std::swap(row.cells[start], row.cells[covered]);
        std::swap(row.types[start], row.types[covered]);
        std::ranges::replace(row.percentages, std::exchange(start, covered), covered);
      } else {
        row.merged_across.push_back(covered);
      }
    }
  }
  return left_blank;
}

}  // namespace rowtree::sheet
