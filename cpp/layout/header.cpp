#include "layout/header.h"

#include <algorithm>

#include "pipeline/names.h"

namespace rowtree::table {
namespace {

using Sketch = FirstRows::Sketch;

std::vector<std::string> distinct_names(std::span<const std::string> cells) {
  std::vector<std::string> names;
  for (const std::string& cell : cells) names.push_back(cell.empty() ? name_by_position(names.size()) : cell);
  make_distinct(names, cells);
  return names;
}

}  // namespace

bool HeaderReader::searches() const {
  return !settings_->heading_line && !settings_->header_rows && !settings_->hierarchy && !settings_->may_omit_fields;
}

bool HeaderReader::expects_headings() const {
  return searches() || settings_->heading_line || settings_->header_rows.value_or(0) > 0;
}

bool HeaderReader::skips(const Row& row) {
  const auto& line = settings_->heading_line;
  if (line ? row.line >= *line : rows_skipped_ + 1 >= settings_->header_rows.value_or(0)) return false;
  ++rows_skipped_;
  if (const std::size_t width = filled_width(row); width > likeliest_skipped_.filled_width && !has_value(row)) {
    likeliest_skipped_ = {.line = row.line, .filled_width = width};
  }
  return true;
}

Header HeaderReader::name(std::span<const std::string> headings) const {
  Header header{.headings = distinct_names(headings)};
  warn_of_new_names(header, headings, {});
  return header;
}

Header HeaderReader::read(FirstRows& rows, bool is_ragged) {
  if (rows.sketches().empty()) {
    if (rows_skipped_ == 0 || settings_->may_omit_fields) return {.is_missing = true};
    diagnostics_.warn("CSV_NO_HEADINGS", 0,
                      {"the file ends after ", counted(rows_skipped_, "row"), ", above its headings"},
                      {Remedy("headingLine", likeliest_skipped_.line, "takes that line as the headings")});
    return {.line = UINT64_MAX};
  }
  const std::size_t number = searches() ? rows.find_headings(is_ragged) : 0;
  const Sketch sketch = rows.sketches()[number];
  if (settings_->may_omit_fields) return {.line = sketch.line};
  if (searches() && settings_->data_start_line > 0 && sketch.line >= settings_->data_start_line) return {};
  if (settings_->heading_line && sketch.line != settings_->heading_line) {
    fail("CSV_BAD_HEADING", {.line = *settings_->heading_line}, {"no row with headings begins on this line"},
         {Remedy("headingLine", sketch.line, "takes the next row")});
  }
  const Row& row = rows.row_of(sketch);
  if (row.malformed_cell != 0) {
    fail("CSV_BAD_HEADING", row.position(), {"heading ", row.malformed_cell, " has a quote out of place"},
         {Remedy("delimiter", "says what parts the headings"), Remedy("quote", "says what encloses one")});
  }
  std::vector<std::string> cells;
  for (const PaddedView cell : row.cells) cells.emplace_back(trimmed(cell));
  Header header{.written = cells, .line = sketch.line, .for_reading_as_data = remedies_for_data(sketch, number == 0)};
  header.written.resize(sketch.filled_width);

  const bool may_be_data = !settings_->hierarchy && has_value(row);
  const ColumnLooks below = may_be_data ? rows.looks_below(number) : ColumnLooks();
  const bool is_data = may_be_data && below.fits(rows.row_of(sketch));
  if (is_data) {
    diagnostics_.warn("CSV_HEADINGS_LOOK_LIKE_DATA", sketch.line,
                      {"this row was taken as the headings, but looks like the data below it"},
                      header.for_reading_as_data);
    header.for_reading_as_data.clear();
  }
  if (number > 0) {
    const Sketch& top = rows.sketches().front();
    diagnostics_.warn("CSV_TITLE_SKIPPED", top.line,
                      {"skipped ", counted(number, "title row"), " (", excerpt(rows.row_of(top).cells.front()),
                       ") and took line ", sketch.line, " as the headings"},
                      {Remedy("headingLine", sketch.line, "confirms that")});
  }
  if (!settings_->hierarchy && !is_ragged) fit_to_rows(rows, number, cells, header);
  header.headings = distinct_names(cells);
  if (!is_data && !settings_->unnamed_columns)
    warn_of_new_names(header, cells, remedies_for_missing(rows, number, header));
  return header;
}

/// Sees to rows that are all wider, or all narrower, than the heading row.
void HeaderReader::fit_to_rows(FirstRows& rows, std::size_t number, std::vector<std::string>& cells,
                               Header& header) const {
  const Sketch& headings = rows.sketches()[number];
  const Sketch* first = nullptr;
  std::size_t count = 0;
  std::size_t narrowest = SIZE_MAX;
  std::size_t widest = 0;
  std::size_t fullest = 0;
  for (const Sketch& sketch : rows.sketches().subspan(number + 1)) {
    const Row& row = rows.row_of(sketch);
    const bool is_repeat =
        sketch.width == headings.width && trimmed(row.cells[headings.filled_width - 1]) == header.written.back();
    const bool is_note =
        sketch.width < headings.filled_width || (sketch.filled_width == 1 && headings.filled_width > 1);
    if (is_repeat || is_note || sketch.line < settings_->data_start_line || row.malformed_cell != 0 ||
        looks_like_total(row))
      continue;
    if (count++ == 0) first = &sketch;
    narrowest = std::min(narrowest, sketch.width);
    widest = std::max(widest, sketch.width);
    fullest = std::max(fullest, sketch.filled_width);
  }
  if (first == nullptr) return;
  const auto warn = [&](std::uint64_t line, const char* what) {
    diagnostics_.warn("CSV_TRAILING_DELIMITER", line,
                      {what, " in a delimiter with nothing behind it, which was ignored"});
  };
  const bool is_lenient = !settings_->is_ragged.has_value();
  if (settings_->unnamed_columns && widest > cells.size()) {
    cells.insert(settings_->unnamed_columns == Side::first ? cells.begin() : cells.end(), widest - cells.size(), {});
  } else if (widest < cells.size() && is_lenient) {
    cells.resize(widest);
    warn(headings.line, "the heading row ends");
  } else if (narrowest > cells.size() && fullest <= cells.size()) {
    header.has_trailing_delimiters = is_lenient && count > 1;
    if (header.has_trailing_delimiters) warn(first->line, "the rows end");
  } else if (narrowest > cells.size()) {
    const Row& row = rows.row_of(*first);
    const auto placing = [&](const char* side, std::size_t column) {
      return Remedy("unnamedColumns", side,
                    concat({"puts ", excerpt(cells.front()), " above ", excerpt(row.cells[column])}));
    };
    header.for_wider_rows = {placing("first", narrowest - cells.size()), placing("last", 0)};
    // R and pandas write one column of row names without a heading.
    const bool has_row_names = widest == cells.size() + 1 && first->filled_width == widest;
    if (!has_row_names) std::ranges::reverse(header.for_wider_rows);
    if (has_value(row)) return;
    header.for_wider_rows.insert(
        widest == cells.size() + 1 ? header.for_wider_rows.end() : header.for_wider_rows.begin(),
        Remedy("headingLine", first->line, "takes the first wide row as the headings"));
  }
}

std::vector<Remedy> HeaderReader::remedies_for_data(const Sketch& headings, bool is_first_row) const {
  if (likeliest_skipped_.filled_width >= headings.filled_width && rows_skipped_ > 0) {
    return {Remedy("headingLine", likeliest_skipped_.line, "takes that line as the headings")};
  }
  if (settings_->heading_line || rows_skipped_ > 0) return {Remedy("headingLine", "says where the headings are")};
  if (is_first_row) return {Remedy("headerRows", 0, "reads it as data")};
  return {Remedy("dataStartLine", headings.line, "reads it as data")};
}

std::vector<Remedy> HeaderReader::remedies_for_missing(FirstRows& rows, std::size_t number,
                                                       const Header& header) const {
  const std::size_t named = header.written.size();
  const auto below = rows.sketches().subspan(number + 1);
  const auto fuller = std::ranges::find_if(below, [&](const Sketch& row) { return row.filled_width > named; });
  if (fuller != below.end() && fuller->filled_width >= header.headings.size() - 1 && !has_value(rows.row_of(*fuller))) {
    return {Remedy("headingLine", fuller->line, "takes that fuller row as the headings")};
  }
  // Blanks above a full row of labels are those of headings that span several columns.
  const auto is_label = [](std::string_view cell) { return look_of(cell) == Look::label; };
  if (below.size() > 1 && std::ranges::any_of(header.written, &std::string::empty) &&
      has_value(rows.row_of(below[1])) && below[0].width == header.headings.size() &&
      std::ranges::all_of(rows.row_of(below[0]).cells, is_label)) {
    return {Remedy("headingLine", below[0].line, "takes that fuller row as the headings")};
  }
  if (fuller != below.end() || named == header.headings.size() || settings_->fields || !settings_->overrides.empty()) {
    return {Remedy("overrides", "can rename them"), Remedy("headingLine", "says where the headings are, if not here")};
  }
  Value hidden = Value::object();
  constexpr std::size_t kMostListed = 100;
  for (std::size_t column = named; column < std::min(header.headings.size(), named + kMostListed); ++column) {
    hidden.add(header.headings[column], Value::object({{"import", false}}));
  }
  return {Remedy("overrides", hidden, "leaves out the last, which begin blank")};
}

void HeaderReader::warn_of_new_names(const Header& header, std::span<const std::string> cells,
                                     Remedies remedies) const {
  for (std::size_t column = 0; column < cells.size(); ++column) {
    const std::string& name = header.headings[column];
    if (name == cells[column]) continue;
    // Whoever has an override for it knows.
    if (std::ranges::find(settings_->overrides, name, &FieldSettings::heading) != settings_->overrides.end()) continue;
    diagnostics_.warn(
        "CSV_HEADING_RENAMED", header.line,
        {"headings that are missing or repeated got names, such as ", excerpt(name), " in column ", column + 1},
        remedies);
    return;
  }
}

}  // namespace rowtree::table
