// Speed: warm
#include "layout/sketch.h"

#include <algorithm>

#include "base/invalid_rows.h"
#include "base/text.h"
#include "layout/words.h"
#include "values/moments.h"
#include "values/null_words.h"
#include "values/numbers.h"

namespace rowtree::table {

std::size_t filled_width(const Row& row) {
  std::size_t width = row.cells.size();
  while (width > 1 && trimmed(row.cells[width - 1]).empty()) --width;
  return width;
}

std::uint64_t last_line_of(const Row& row) { return row.line + count_line_breaks(row.text); }

Look look_of(std::string_view text) {
  constexpr std::size_t kLongestValue = 100;
  if (text.empty()) return Look::blank;
  if (text.size() > kLongestValue) return Look::label;
  const auto digits = static_cast<std::size_t>(std::ranges::count_if(text, is_digit));
  if (digits == text.size() || (digits + 1 == text.size() && digits > 0 && text.contains('.') && text.back() != '.'))
    return Look::number;
  if (digits > 0 && is_plain_date(text)) return Look::moment;
  const std::size_t at_sign = text.find('@', 1);
  const bool is_mail = at_sign != std::string_view::npos && text.substr(at_sign).contains('.');
  if ((is_mail || text.starts_with("http://") || text.starts_with("https://")) && !text.contains(' '))
    return Look::address;
  if (digits == 0) {
    if (looks_like_null(text)) return Look::null;
    const char initial = to_lower(text.front());
    return (initial == 't' || initial == 'f') && find_word("true|false|", text) >= 0 ? Look::flag : Look::label;
  }
  Buffer scratch;
  if (read_number(text, Spelling{.unit = "%"}, scratch) != Fit::wrong) return Look::number;
  Moment moment;
  return read_moment(text, std::string_view(), moment) != Fit::wrong ? Look::moment : Look::label;
}

void Sketch::describe(const Row& row) {
  cells.resize(row.cells.size());
  looks.resize(row.cells.size());
  merged_across.assign(row.merged_across.begin(), row.merged_across.end());
  line = row.line;
  malformed_cell = row.malformed_cell;
  column_names_.reset();
  filled = labels = values = first = filled_width = 0;
  for (std::size_t column = 0; column < cells.size(); ++column) {
    std::string_view text = row.cells[column];
    if (column == 0 && text.starts_with(kByteOrderMark)) text.remove_prefix(kByteOrderMark.size());
    cells[column] = text = trimmed(text);
    // The text of an unreadable cell is only the reason, and most such cells are formulas.
    const CellType type = text.empty() ? CellType::unknown : row.type_at(column);
    const bool is_number = type == CellType::number || type == CellType::unreadable;
    const Look look = looks[column] = is_number ? Look::number : look_of(text);
    if (look == Look::blank) continue;
    if (filled++ == 0) first = column;
    filled_width = column + 1;
    labels += look == Look::label ? 1 : 0;
    values += is_value(look) ? 1 : 0;
  }
}

bool Sketch::is_keyed() const {
  constexpr std::size_t kMostCellsOfPair = 3;
  const auto keys =
      static_cast<std::size_t>(std::ranges::count_if(cells, [](auto text) { return text.ends_with(':'); }));
  return filled > 1 && cells[first].ends_with(':') && keys < filled && (filled <= kMostCellsOfPair || keys > 1);
}

bool Sketch::has_repeated_cell() const {
  std::vector<std::string_view> sorted = cells;
  std::erase(sorted, std::string_view());
  std::ranges::sort(sorted);
  return std::ranges::adjacent_find(sorted) != sorted.end();
}

std::size_t Sketch::count_column_names() const {
  const auto is_name = [](std::string_view text) { return !text.empty() && is_column_name(text); };
  if (!column_names_) column_names_ = static_cast<std::size_t>(std::ranges::count_if(cells, is_name));
  return *column_names_;
}

ROWTREE_COLD std::string wording_of(const Sketch& row) {
  std::string wording;
  for (const std::string_view cell : row.cells) {
    for (const char byte : cell) {
      if (is_letter(byte) || static_cast<signed char>(byte) < 0) wording += byte;
    }
  }
  return wording;
}

}  // namespace rowtree::table
