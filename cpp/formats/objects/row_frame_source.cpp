// Speed: warm
#include "formats/objects/row_frame_source.h"

#include <algorithm>

#include "base/error.h"
#include "base/hints.h"
#include "base/name_table.h"
#include "base/text.h"
#include "pipeline/field.h"

namespace rowtree::objects {

using table::CellType;

Status RowFrameSource::next() {
  table::Row& row = current();
  while (!table_.has_ended) {
    const Frame frame = frames_.next(row);
    if (frame == Frame::row) {
      const auto has_unreadable = [&] { return std::ranges::find(row.types, CellType::unreadable) != row.types.end(); };
      if (table_.is_rearranged || row.cells.empty() || (table_.used && has_unreadable())) arrange_cells();
      return Status::row;
    }
    if (frame == Frame::need_input) return Status::need_input;
    if (frame == Frame::end) {
      table_.has_ended = true;
    } else if (frame == Frame::used_columns) {
      table_.used.emplace(std::vector<std::string>(row.cells.begin(), row.cells.end()));
    } else if (frame == Frame::awaited_columns) {
      table_.awaited = std::vector<std::string>(row.cells.begin(), row.cells.end());
    } else if (frame == Frame::late_headings) {
      for (const PaddedView name : row.cells) take_late_heading(name);
    } else {
      take_headings();
    }
  }
  return Status::end;
}

ROWTREE_COLD void RowFrameSource::take_headings() {
  std::vector<std::string> headings(row().cells.begin(), row().cells.end());
  for (std::size_t column = 0; column < headings.size(); ++column) table_.columns.push_back(column);
  const table::NameIndex seen(headings);
  NameMap added;
  for (const std::string& name : table_.awaited) {
    if (seen.find(name) == table::kNone && added.try_emplace(folded(name)).second) headings.push_back(name);
  }
  table_.is_rearranged = !added.empty();
  table_.headings = std::move(headings);
}

/// The table's columns are settled by now, so the member fills one that was kept for it, or is not needed.
ROWTREE_COLD void RowFrameSource::take_late_heading(std::string_view name) {
  const bool is_needed = is_used(name);
  const std::size_t column =
      is_needed && table_.headings ? table::NameIndex(*table_.headings).find(name) : table::kNone;
  if (is_needed && column == table::kNone) {
    fail("GENERATE_BAD_ROW", {.line = row().line},
         {"the property ", excerpt(name), " first appears after the columns were chosen; add it to the first row too"},
         {Remedy("fields", "lists the columns")});
  }
  if (is_needed && std::ranges::find(table_.columns, column) != table_.columns.end()) {
    fail("GENERATE_BAD_ROW", {.line = row().line},
         {"the property ", excerpt(name), " is written differently in an earlier row; use one form throughout"});
  }
  table_.columns.push_back(column);
  table_.is_rearranged = true;
}

bool RowFrameSource::is_used(std::string_view heading) const {
  return !table_.used || table_.used->find(heading) != table::kNone;
}

void RowFrameSource::arrange_cells() {
  table::Row& row = current();
  const auto names = headings().value_or(std::span<const std::string>());
  cells_.assign(std::max<std::size_t>(names.size(), 1), {});
  types_.assign(cells_.size(), CellType::unknown);
  for (std::size_t at = 0; at < std::min(row.cells.size(), table_.columns.size()); ++at) {
    const std::size_t column = table_.columns[at];
    if (column == table::kNone || (row.types[at] == CellType::unreadable && !is_used(names[column]))) continue;
    cells_[column] = row.cells[at];
    types_[column] = row.types[at];
  }
  row.cells = cells_;
  row.types = types_;
}

std::optional<std::span<const std::string>> RowFrameSource::headings() const {
  if (!table_.headings) return {};
  return *table_.headings;
}

}  // namespace rowtree::objects
