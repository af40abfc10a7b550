#include "layout/repeated_header.h"

#include <algorithm>
#include <string>
#include <utility>

#include "base/text.h"
#include "pipeline/names.h"

namespace rowtree::table {

RepeatedHeader::RepeatedHeader(const Header& header) : header_(&header) {
  for (const std::vector<std::string>& row : header.written) {
    std::size_t named = 0;
    for (std::size_t column = 0; column < row.size(); ++column) {
      const std::string& name = row[column];
      if (name.empty()) continue;
      // A byte order mark may lead the first name.
      if (++named == 2 && &row == header.written.data()) probe_ = column;
      // With a space on either side, too.
      sizes_[slot_of(name.front())] |= size_bit(name.size()) | size_bit(name.size() + 1);
      sizes_[slot_of(' ')] |= size_bit(name.size() + 1) | size_bit(name.size() + 2);
    }
  }
}

bool RepeatedHeader::take(const Sketch& row) {
  // The one name of a single column may be one of its values.
  if (row.is_lone()) return false;
  for (const std::vector<std::string>& written : header_->written) {
    if (!std::ranges::equal(written, std::span(row.cells).first(row.filled_width))) continue;
    targets_.clear();
    has_every_column_ = false;
    return true;
  }
  // Below names such as 0, 1 and 2, the same numbers are data.
  return header_->line == header_->last_line && row.labels > 0 && take_reordered(row);
}

bool RepeatedHeader::take_reordered(const Sketch& row) {
  if (header_->written.empty()) return false;
  const auto may_be_name = [&](std::string_view cell) {
    return cell.empty() || (sizes_[slot_of(cell.front())] & size_bit(cell.size())) != 0;
  };
  if (!std::ranges::all_of(row.cells, may_be_name)) return false;
  const std::vector<std::string>& written = header_->written.front();
  const NameIndex names(written);
  // Unnamed columns may have been put before the named ones.
  const auto first_name = std::ranges::find(header_->headings, written.front());
  const std::size_t shift =
      written.front().empty() ? 0 : static_cast<std::size_t>(first_name - header_->headings.begin());
  if (shift > 0) return false;

  std::vector<std::size_t> targets;
  std::string is_taken(written.size(), 0);
  bool has_moved = false;
  for (const std::string_view cell : row.cells) {
    const std::size_t column = targets.size();
    const bool is_unnamed = column >= written.size() || written[column].empty();
    const std::size_t target = !cell.empty()                                     ? names.find(cell)
                               : is_unnamed && column < header_->headings.size() ? column
                                                                                 : kNone;
    if (!cell.empty() && (target == kNone || std::exchange(is_taken[target], 1) != 0)) return false;
    has_moved = has_moved || (!cell.empty() && target != column);
    targets.push_back(target);
  }
  const bool is_complete =
      row.filled + static_cast<std::size_t>(std::ranges::count(written, std::string())) == written.size();
  // A narrower row may have only some of the names.
  if (!is_complete && row.filled < row.width()) return false;
  targets_ = has_moved || !is_complete ? std::move(targets) : std::vector<std::size_t>();
  has_every_column_ = is_complete && is_reordered();
  return true;
}

const Row& RepeatedHeader::in_order(const Row& row, bool is_ragged) {
  // NOLINTNEXTLINE(bugprone-return-const-ref-from-parameter): the row is its source's, and no temporary.
  if (!is_reordered() || row.malformed_cell != 0 || (row.cells.size() < targets_.size() && !is_ragged)) return row;
  cells_.assign(header_->of_all_tables().size(), {});
  types_.assign(cells_.size(), CellType::unknown);
  percentages_.clear();
  for (std::size_t at = 0; at < row.cells.size(); ++at) {
    std::size_t column = at < targets_.size() ? targets_[at] : kNone;
    if (column == kNone && row.cells[at].empty() && at < targets_.size()) continue;
    if (column == kNone) {
      column = cells_.size();
      cells_.emplace_back();
      types_.emplace_back();
    }
    cells_[column] = row.cells[at];
    types_[column] = row.type_at(at);
    if (std::ranges::binary_search(row.percentages, at)) {
      percentages_.insert(std::ranges::upper_bound(percentages_, column), static_cast<std::uint32_t>(column));
    }
  }
  row_ = row;
  row_.cells = cells_;
  if (!row.types.empty()) row_.types = types_;
  row_.merged_across = {};
  row_.percentages = percentages_;
  return row_;
}

}  // namespace rowtree::table
