// Speed: warm
#include "formats/csv/speller.h"

#include <algorithm>

#include "base/hints.h"
#include "pipeline/sink_cells.h"
#include "values/moment_format.h"

namespace rowtree::csv {

Speller::Speller(table::Spelling spelling)
    : spelling_(std::move(spelling)),
      has_half_days_(table::pattern_has(spelling_.date_format, 'a')),
      has_hours_(table::pattern_has(spelling_.date_format, 'h')) {}

ROWTREE_APART std::span<const PaddedView> Speller::spell(const table::Record& record, const table::Field* fields) {
  text_.clear();
  ends_.clear();
  for (std::size_t i = 0; i < record.filled; ++i) {
    const PaddedView value = record.values[i];
    const table::CellType type = table::cell_type(fields[i], record.row);
    if (type == table::CellType::number && spelling_.decimal_mark == ',') {
      text_.commit(std::ranges::replace_copy(value, text_.reserve(value.size()), '.', ',').out);
    } else if (type == table::CellType::moment && !spelling_.date_format.empty()) {
      append_moment(value);
    } else {
      continue;
    }
    ends_.emplace_back(i, text_.size());
  }
  cells_.assign(record.values.begin(), record.values.end());
  for (std::size_t start = 0; const auto& [field, end] : ends_) {
    cells_[field] = text_.view().slice(start, end - start);
    start = end;
  }
  return cells_;
}

void Speller::append_moment(PaddedView value) {
  table::Moment moment;
  if (value.empty() || !table::is_read(table::read_moment(value, {}, moment)) || !moment.has_date) {
    text_.append(value);
    return;
  }
  table::append_formatted(text_, moment, spelling_.date_format, has_half_days_);
  // A pattern for dates must not lose a time of day.
  if (has_hours_ || (moment.hour == 0 && moment.minute == 0 && moment.second == 0 && moment.fraction.empty())) return;
  text_.push(' ');
  text_.append(value.substr(value.find('T') + 1));
}

}  // namespace rowtree::csv
