// Speed: warm
#include "formats/sheet/sheet_rows.h"

#include <algorithm>
#include <utility>

#include "base/error.h"
#include "base/hints.h"
#include "base/text.h"

namespace rowtree::sheet {

using table::CellType;
using table::TotalSign;

ROWTREE_COLD Outline::Outline(const Survey& survey, const Range& its_range, Hidden hidden)
    : range(its_range),
      end(std::max<std::size_t>(survey.used_columns().size(), range.first_column)),
      used_columns(survey.used_columns()),
      values_of_full_row(static_cast<std::size_t>(std::ranges::count(used_columns, true))),
      has_only_zero_formulas(survey.has_only_zero_formulas()) {
  for (std::uint32_t column = range.first_column; column < end; ++column) {
    if (hidden != Hidden::skip || !survey.grid().is_hidden(column)) columns.push_back(column);
  }
}

ROWTREE_COLD SheetRows::SheetRows(Book& book, std::size_t sheet, const Outline& outline, const Settings& settings,
                                  Diagnostics diagnostics, std::uint64_t& said_line)
    : outline_(&outline),
      settings_(&settings),
      loud_(diagnostics),
      diagnostics_(diagnostics),
      said_line_(&said_line),
      grid_(book.sheets[sheet].name, CellValues(book.date_system, settings.keeps_currencies), book.limits(),
            book.budget()),
      parser_(book.read(sheet, grid_)),
      is_calculation_settled_(!book.awaits_calculation) {
  for (const NamedRange& named : book.ranges) {
    const bool is_in_range =
        named.range.first_column <= outline.range.last_column && named.range.last_column >= outline.range.first_column;
    if (named.sheet == sheet && named.has_totals_row && is_in_range) totals_lines_.push_back(named.range.last_line);
  }
  std::ranges::sort(totals_lines_);
}

Status SheetRows::next() {
  const GridRow& stored = grid_.row();
  for (;;) {
    if (!is_row_read_) {
      const Status read = parser_->next();
      if (read == Status::need_input) return read;
      if (read == Status::end || stored.line > outline_->range.last_line) break;
      is_row_read_ = true;
    }
    // Merges matter only to a row with a blank, so a sheet without one is unpacked once.
    const bool is_full = stored.filled == outline_->values_of_full_row && stored.cells.size() == outline_->end &&
                         outline_->range.first_column == 0;
    if (!knows_merges_ && !is_full) {
      if (parser_->look_ahead() == Status::need_input) return Status::need_input;
      knows_merges_ = true;
    }
    is_row_read_ = false;
    was_row_given_ = arrange();
    if (was_row_given_) return Status::row;
  }
  end_sheet();
  return Status::end;
}

bool SheetRows::arrange() {
  const GridRow& stored = grid_.row();
  const Range& range = outline_->range;
  diagnostics_ = stored.line > *said_line_ ? loud_ : loud_.for_repeat();
  *said_line_ = std::max<std::uint64_t>(*said_line_, stored.line);

  const std::size_t width = std::max(stored.cells.size(), outline_->end);
  open_.cells.resize(width);
  open_.types.resize(width);
  for (std::size_t column = 0; column < width; ++column) {
    const bool is_stored = column < stored.cells.size();
    open_.cells[column] = is_stored ? stored.text_of(stored.cells[column]) : PaddedView();
    open_.types[column] = is_stored ? stored.cells[column].type : CellType::unknown;
  }
  open_.merged_across.clear();
  open_.percentages.clear();
  open_.bytes = stored.bytes;
  row_.total_sign = std::ranges::binary_search(totals_lines_, stored.line) ? TotalSign::declared : TotalSign::none;

  const bool skips = settings_->hidden == Hidden::skip;
  const bool is_whole = range.first_column == 0 && width <= range.last_column + std::size_t{1} &&
                        (!skips || (grid_.hidden_columns().empty() && outline_->columns.size() == outline_->end));
  bool has_value = is_whole;
  for (std::size_t column = range.first_column; !has_value && column <= range.last_column && column < width; ++column)
    has_value = stored.has_value(column);
  const bool is_in_range = has_value && stored.line >= range.first_line;
  const bool is_given = is_in_range && !(skips && stored.is_hidden);
  if (is_given && stored.has_details) read_details(stored);
  if (merges_.bear_on(grid_)) {
    const std::optional<std::size_t> amount = merges_.apply(grid_, open_, is_given, was_row_given_);
    if (amount && !std::exchange(has_noted_amount_, true)) {
      diagnostics_.warn(
          "XLSX_MERGED_AMOUNT", stored.line,
          {grid_.place(*amount),
           " is covered by a merged number; such a number stays in its first row, so that no sum doubles"},
          {Remedy("fillDown", "repeats it in the columns that it names")});
    }
  }
  if (!is_given) {
    if (is_in_range) ++rows_skipped_;
    return false;
  }
  if (settings_->hidden == Hidden::stop && (stored.is_hidden || !grid_.hidden_columns().empty())) find_hidden_values();
  if (!is_whole) cut_out();
  row_.cells = open_.cells;
  row_.types = open_.types;
  row_.merged_across = open_.merged_across;
  row_.percentages = open_.percentages;
  row_.most_bytes = open_.bytes;
  row_.line = stored.line;
  return is_whole || !row_.is_empty();
}

void SheetRows::read_details(const GridRow& stored) {
  const std::size_t end = std::min<std::size_t>(stored.cells.size(), outline_->range.last_column + 1);
  for (std::uint32_t column = outline_->range.first_column; column < end; ++column) {
    const GridRow::Cell& cell = stored.cells[column];
    if (cell.size == 0 || (settings_->hidden == Hidden::skip && grid_.is_hidden(column))) continue;
    if (cell.is_percentage) open_.percentages.push_back(column);
    if (cell.is_total && row_.total_sign == TotalSign::none) row_.total_sign = TotalSign::formula;
    if (cell.type == CellType::number && !cell.format->label().empty()) check_label(column, cell.format->label());
    if (cell.has_formula && !is_calculation_settled_ && cell.type != CellType::unreadable) {
      is_calculation_settled_ = has_result(stored, cell);
      if (zero_formula_.empty()) zero_formula_ = grid_.place(column);
      if (outline_->has_only_zero_formulas && !is_calculation_settled_) warn_of_calculation();
    }
    if (cell.fault != nullptr) note_fault(column, cell);
  }
  if (std::exchange(has_new_label_, false)) detect_labels();
}

void SheetRows::check_label(std::size_t column, const std::string& label) {
  if (column >= labels_.size()) labels_.resize(column + 1);
  auto& [first, is_mixed] = labels_[column];
  if (first == nullptr) {
    first = &label;
    has_new_label_ = true;
  }
  if (first == &label || is_mixed || *first == label) return;
  diagnostics_.warn(
      "XLSX_MIXED_CURRENCIES", grid_.row().line,
      {"the number formats of one column show several currencies or units, which the numbers alone lack: ",
       grid_.place(column), " is in ", excerpt(label), ", and a cell above it in ", excerpt(*first)},
      {Remedy("keepCurrencies", true, "reads each amount as text with its currency")});
  is_mixed = true;
}

/// Whoever appends this sheet to others compares them.
void SheetRows::detect_labels() const {
  Value labels = Value::array();
  for (std::size_t at = 0; outline_->column_at(at) < labels_.size(); ++at) {
    const std::string* label = labels_[outline_->column_at(at)].first;
    labels.push(label == nullptr ? Value() : Value(*label));
  }
  loud_.detect("currencies", std::move(labels));
}

void SheetRows::find_hidden_values() {
  if (grid_.row().is_hidden)
    warn_of_hidden(has_warned_of_rows_, {"row ", grid_.row().line, " is hidden or filtered out"});
  const std::size_t end =
      std::min({open_.cells.size(), grid_.hidden_columns().size(), std::size_t{outline_->range.last_column} + 1});
  for (std::size_t column = outline_->range.first_column; column < end && !has_warned_of_columns_; ++column) {
    if (grid_.is_hidden(column) && !open_.cells[column].empty())
      warn_of_hidden(has_warned_of_columns_, {"column ", column_letters(column), " is hidden"});
  }
}

/// Leaves the table's columns, and after them any further ones of the range up to the last that has a value.
void SheetRows::cut_out() {
  const std::vector<std::uint32_t>& columns = outline_->columns;
  const std::size_t end = std::clamp<std::size_t>(outline_->range.last_column + 1, outline_->end, open_.cells.size());
  const std::size_t most = columns.size() + end - outline_->end;
  std::size_t width = std::max<std::size_t>(columns.size(), 1);
  for (std::size_t at = 0; at < most; ++at) {
    const std::size_t column = outline_->column_at(at);
    const bool is_skipped = settings_->hidden == Hidden::skip && grid_.is_hidden(column);
    open_.cells[at] = is_skipped ? PaddedView() : open_.cells[column];
    open_.types[at] = is_skipped ? CellType::unknown : open_.types[column];
    if (!open_.cells[at].empty()) width = std::max(width, at + 1);
  }
  if (most == 0) open_.cells.front() = {};
  open_.cells.resize(width);
  open_.types.resize(width);
  for (std::vector<std::uint32_t>* marked : {&open_.merged_across, &open_.percentages}) {
    std::erase_if(*marked, [&](std::uint32_t& column) {
      const auto found = std::ranges::lower_bound(columns, column);
      const bool is_gone = found == columns.end() || *found != column;
      column = static_cast<std::uint32_t>(found - columns.begin());
      return is_gone;
    });
  }
}

ROWTREE_COLD void SheetRows::end_sheet() {
  diagnostics_ = *said_line_ == UINT64_MAX ? loud_.for_repeat() : loud_;
  *said_line_ = UINT64_MAX;
  if (!is_calculation_settled_ && !zero_formula_.empty()) warn_of_calculation();
  // A sheet may say only after its rows that a column is hidden.
  for (std::size_t column = 0; settings_->hidden == Hidden::stop && !knows_merges_ && column < outline_->end;
       ++column) {
    if (column < outline_->used_columns.size() && outline_->used_columns[column] && grid_.is_hidden(column))
      warn_of_hidden(has_warned_of_columns_, {"column ", column_letters(column), " is hidden"});
  }
}

void SheetRows::note_fault(std::size_t column, const GridRow::Cell& cell) const {
  const std::string_view stored = grid_.row().text_of(cell);
  if (std::ranges::find(settings_->null_values, stored) != settings_->null_values.end()) return;
  Value blanks = Value::array();
  for (const std::string& value : settings_->null_values) blanks.push(value);
  diagnostics_.warn(
      "XLSX_CELL_ERROR", grid_.row().line,
      {grid_.place(column), " holds ", excerpt(stored), ", which is ", cell.fault, "; it is read as text"},
      {Remedy("nullValues", blanks.push(stored), "reads it as blank")});
}

void SheetRows::warn_of_hidden(bool& has_warned, Pieces what) {
  if (std::exchange(has_warned, true)) return;
  diagnostics_.warn("XLSX_HIDDEN_DATA", &has_warned == &has_warned_of_rows_ ? grid_.row().line : 0,
                    {"in the sheet ", excerpt(grid_.sheet()), ", ", concat(what), ", but holds data"},
                    {Remedy("hidden", "include", "reads hidden rows and columns too"),
                     Remedy("hidden", "skip", "reads only what the sheet shows")});
}

void SheetRows::warn_of_calculation() {
  is_calculation_settled_ = true;
  diagnostics_.warn("XLSX_NOT_CALCULATED", 0,
                    {"no formula has been calculated: ", zero_formula_,
                     " and the others hold 0, in a workbook that asks to be calculated when it is opened; open it in a "
                     "spreadsheet, and save it"});
}

}  // namespace rowtree::sheet
