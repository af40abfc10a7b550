// Speed: warm
#include "objects/row_frame_source.h"

#include <algorithm>

#include "base/error.h"
#include "base/name_table.h"
#include "base/text.h"
#include "table/field.h"
#include "table/names.h"

namespace rowtree::objects {

table::Read RowFrameSource::next() {
  table::Row& row = current();
  while (!table_.has_ended) {
    const Frame frame = frames_.next(row);
    if (frame == Frame::row) {
      if (!table_.columns.empty() || row.cells.empty()) arrange_cells();
      return table::Read::row;
    }
    if (frame == Frame::need_input) return table::Read::need_input;
    if (frame == Frame::end || (frame == Frame::table && table_.name)) {
      table_.has_ended = true;
    } else if (frame == Frame::table) {
      table_.name.emplace(row.cells.empty() ? PaddedView() : row.cells.front());
    } else if (frame == Frame::used_columns) {
      table_.used.emplace(row.cells.begin(), row.cells.end());
    } else if (frame == Frame::late_headings) {
      for (const PaddedView name : row.cells) take_late_heading(name);
    } else {
      take_headings(frame == Frame::headings);
    }
  }
  return table::Read::end;
}

[[gnu::cold]] void RowFrameSource::take_headings(bool are_all) {
  std::vector<std::string>& headings = table_.headings.emplace(row().cells.begin(), row().cells.end());
  table_.first_awaited = headings.size();
  if (are_all || !table_.used) return;
  const table::NameIndex seen(headings);
  NameMap awaited;
  for (const std::string& name : *table_.used) {
    if (seen.find(name) == table::kNone && awaited.try_emplace(folded(name)).second) headings.push_back(name);
  }
  for (std::size_t column = 0; column < table_.first_awaited; ++column) table_.columns.push_back(column);
}

/// The table's columns are settled by now, so the member fills one that was kept for it, or is not needed.
[[gnu::cold]] void RowFrameSource::take_late_heading(std::string_view name) {
  const bool is_used = table_.used && table::NameIndex(*table_.used).find(name) != table::kNone;
  const std::size_t column = is_used && table_.headings ? table::NameIndex(*table_.headings).find(name) : table::kNone;
  const bool is_taken = is_used && std::ranges::find(table_.columns, column) != table_.columns.end();
  if (!table_.used || is_taken) {
    fail("GENERATE_BAD_ROW", {.line = row().line},
         {"the member ", excerpt(name),
          is_taken ? " is spelt differently in an earlier row; spell it one way"
                   : " first appears here, after the columns were settled; give it to the first row too",
          ", or give the rows as an array"});
  }
  table_.columns.push_back(column);
}

void RowFrameSource::arrange_cells() {
  table::Row& row = current();
  const std::size_t width = std::max<std::size_t>(table_.headings ? table_.headings->size() : 0, 1);
  cells_.assign(width, {});
  types_.assign(width, table::CellType::unknown);
  for (std::size_t at = 0; at < std::min(row.cells.size(), table_.columns.size()); ++at) {
    const std::size_t column = table_.columns[at];
    if (column == table::kNone) continue;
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

std::string RowFrameSource::place(std::uint64_t line, std::size_t column) const {
  if (!table_.name) return {};
  return concat({*table_.name, "!", column_letters(column), line});
}

}  // namespace rowtree::objects
