#include "layout/header.h"

#include <algorithm>

#include "base/text.h"
#include "layout/hierarchy_start.h"
#include "layout/words.h"
#include "pipeline/names.h"

namespace rowtree::table {
namespace {

std::vector<std::string> distinct_names(std::span<const std::string> cells) {
  std::vector<std::string> names;
  for (const std::string& cell : cells) names.push_back(cell.empty() ? name_by_position(names.size()) : cell);
  make_distinct(names, cells);
  return names;
}

/// An upper cell also names the columns that it is merged across or, without merges, the blanks to its right that
/// have names below them.
std::vector<std::string> joined_names(std::span<const Sketch> header) {
  std::vector<std::string> names(std::ranges::max(header, {}, &Sketch::width).width());
  // Where a name of a higher row begins, any lower one ends.
  std::string is_boundary(names.size(), 0);
  for (std::size_t level = 0; level < header.size(); ++level) {
    const Sketch& row = header[level];
    std::string_view part;
    for (std::size_t column = 0; column < names.size(); ++column) {
      const auto is_named_below = [&](std::size_t at) {
        return std::ranges::any_of(header.subspan(level + 1), [&](const Sketch& lower) { return lower.has(at); });
      };
      if (row.has(column)) {
        part = row.cells[column];
        is_boundary[column] = 1;
      } else if (column == 0 || is_boundary[column] != 0 || !is_named_below(column) || !is_named_below(column - 1) ||
                 !(row.merged_across.empty() || std::ranges::binary_search(row.merged_across, column))) {
        part = {};
      }
      // A cell that is merged downwards has its text in each of its rows.
      if (part.empty() || (level > 0 && header[level - 1].cell(column) == part)) continue;
      if (!names[column].empty()) names[column] += ' ';
      names[column] += part;
    }
  }
  return names;
}

std::vector<std::size_t> spacers_of(std::span<const Sketch> table) {
  std::string is_used;
  for (const Sketch& row : table) {
    is_used.resize(std::max(is_used.size(), row.filled_width));
    for (std::size_t column = row.first; column < row.filled_width; ++column)
      is_used[column] |= row.has(column) ? 1 : 0;
  }
  std::vector<std::size_t> spacers;
  for (std::size_t column = 0; column < is_used.size(); ++column) {
    if (is_used[column] == 0) spacers.push_back(column);
  }
  return spacers;
}

/// A delimiter at the end of every row makes such a column.
std::vector<std::size_t> last_spacers_of(std::span<const Sketch> table, std::size_t width) {
  std::vector<std::size_t> spacers;
  for (std::size_t column = std::ranges::max(table, {}, &Sketch::filled_width).filled_width; column < width; ++column)
    spacers.push_back(column);
  return spacers;
}

}  // namespace

bool HeaderReader::searches() const {
  const bool is_counted = settings_->header_rows && !settings_->heading_line;
  return settings_->finds_table && !is_counted && !settings_->may_omit_fields &&
         !(settings_->hierarchy && settings_->heading_line);
}

bool HeaderReader::expects_header() const {
  const bool has_one_by_default = !settings_->hierarchy && !settings_->may_omit_fields;
  return searches() || settings_->heading_line || settings_->header_rows.value_or(has_one_by_default ? 1 : 0) > 0;
}

bool HeaderReader::has_enough(const FirstRows& rows, bool is_ragged) const {
  if (rows.sketches().empty()) return false;
  if (settings_->may_omit_fields) return true;
  if (!settings_->hierarchy) return rows.reach_body(is_ragged);
  return !searches() || shows_hierarchy_start(rows.sketches());
}

bool HeaderReader::skips(const Row& row) {
  const auto& line = settings_->heading_line;
  if (line ? row.line >= *line : rows_skipped_ + 1 >= settings_->header_rows.value_or(0)) return false;
  ++rows_skipped_;
  if (filled_width(row) <= likeliest_width_ && likeliest_line_ > 0) return true;
  Sketch sketch;
  sketch.describe(row);
  if (sketch.values > 0 && likeliest_line_ > 0) return true;
  likeliest_line_ = row.line;
  likeliest_width_ = sketch.values > 0 ? 0 : sketch.filled_width;
  return true;
}

Header HeaderReader::name(std::span<const std::string> headings) const {
  Header header{.headings = distinct_names(headings)};
  warn_of_new_names(header, headings);
  return header;
}

Header HeaderReader::without_rows() const {
  if (rows_skipped_ == 0 || settings_->may_omit_fields) return {.is_missing = !settings_->hierarchy || !searches()};
  diagnostics_.warn("CSV_NO_HEADINGS", 0, {"the file ends after ", counted(rows_skipped_, "row"), ", above its header"},
                    {Remedy("headingLine", likeliest_line_, "takes that line as the header")});
  return {.data_line = UINT64_MAX};
}

Header HeaderReader::read(const FirstRows& first_rows, bool is_ragged) {
  const std::span<const Sketch> rows = first_rows.sketches();
  if (rows.empty()) return without_rows();
  const std::uint64_t first_line = rows.front().line;
  if (settings_->may_omit_fields) return {.line = first_line, .last_line = first_line, .data_line = first_line + 1};
  if (settings_->heading_line && first_line != settings_->heading_line) {
    fail("CSV_BAD_HEADING", {.line = *settings_->heading_line}, {"no header row begins on this line"},
         {Remedy("headingLine", first_line, "takes the next row")});
  }
  const Reading reading = choose(rows, is_ragged);
  Header header{.data_line = reading.body() == 0 ? 0 : rows[reading.body() - 1].line + 1,
                .is_absent = reading.header_rows == 0 && !settings_->hierarchy,
                .spacing = first_rows.spacing()};
  for (const Sketch& row : rows.first(reading.top)) {
    header.titles.emplace_back(row.cells[row.first]);
    header.title_wordings.push_back(wording_of(row));
  }
  if (is_ragged && !settings_->hierarchy && settings_->finds_table)
    header.spacers = spacers_of(rows.subspan(reading.top));
  std::vector<std::string> names;
  if (reading.header_rows > 0) {
    for (const Sketch& row : rows.subspan(reading.top, reading.body() - reading.top)) {
      if (row.malformed_cell != 0) {
        fail("CSV_BAD_HEADING", {.line = row.line},
             {"cell ", row.malformed_cell, " of the header has a quote out of place"},
             {Remedy("quote", Value(), "reads every quote as plain text"),
              Remedy("delimiter", "says what separates the cells")});
      }
      header.written.emplace_back(row.cells.data(), row.cells.data() + row.filled_width);
    }
    header.line = rows[reading.top].line;
    header.last_line = rows[reading.top + reading.header_rows - 1].line;
    names = joined_names(rows.subspan(reading.top, reading.header_rows));
    if (!settings_->hierarchy && !is_ragged) {
      fit_to_rows(rows.subspan(reading.body()), names, header);
      if (settings_->finds_table && !settings_->unnamed_columns)
        header.spacers = last_spacers_of(rows.subspan(reading.top), names.size());
    }
    header.headings = distinct_names(names);
  }
  report(reading, rows, header);
  if (!settings_->unnamed_columns) warn_of_new_names(header, names);
  return header;
}

Reading HeaderReader::choose(std::span<const Sketch> rows, bool is_ragged) const {
  if (!searches()) {
    check_counted_header(rows, is_ragged);
    return {};
  }
  if (settings_->hierarchy) return read_hierarchy_start(rows, *settings_, diagnostics_);
  std::vector<Reading> close = Readings(rows, *settings_, is_ragged).best();
  const Reading best = close.front();
  if (close.size() == 1) return best;

  // The reading that keeps the most rows as data is offered first.
  std::iter_swap(close.begin(), std::ranges::min_element(close, {}, &Reading::body));
  std::vector<Remedy> remedies;
  remedies.reserve(close.size());
  for (const Reading& reading : close) remedies.push_back(remedy_for(reading, close, rows));
  const Sketch& doubted = rows[std::min(close.front().body(), rows.size() - 1)];
  const bool may_be_first = close.front().header_rows == 0;
  diagnostics_.warn(may_be_first ? "CSV_HEADINGS_LOOK_LIKE_DATA" : "CSV_SECOND_HEADER_ROW", doubted.line,
                    {"the row that begins with ", excerpt(doubted.cells[doubted.first]), " could be data, or ",
                     may_be_first ? "a header or a title" : "a header row or units"},
                    remedies);
  return best;
}

/// The option that picks one of several close readings.
Remedy HeaderReader::remedy_for(const Reading& reading, std::span<const Reading> all,
                                std::span<const Sketch> rows) const {
  const std::uint64_t line = rows[reading.top].line;
  const std::uint64_t data_line = reading.body() < rows.size() ? rows[reading.body()].line : rows.back().line + 1;
  if (reading.body() == 0) return {"headerRows", 0, "reads it as data"};
  const bool shares_top = std::ranges::count(all, reading.top, &Reading::top) > 1;
  if (reading.header_rows == 0 || reading.has_units || settings_->heading_line)
    return {"dataStartLine", data_line, reading.has_units ? "skips it" : "starts the data on that line"};
  const std::string effect = concat({"takes line ", line, " as the header"});
  if (shares_top && reading.header_rows == 1) return {"headerRows", reading.top + 1, effect + ", and the rest as data"};
  return {"headingLine", line, effect};
}

/// `headerRows` does not count empty rows, and so is easily given too high.
void HeaderReader::check_counted_header(std::span<const Sketch> rows, bool is_ragged) const {
  if (settings_->hierarchy || settings_->heading_line || likeliest_width_ < rows.front().filled_width) return;
  if (Readings(rows, *settings_, is_ragged).comparison(0).role != Role::data) return;
  diagnostics_.warn("CSV_HEADINGS_LOOK_LIKE_DATA", rows.front().line,
                    {"the row that is counted as the header looks like the data below it"},
                    {Remedy("headingLine", likeliest_line_, "takes that line as the header"),
                     Remedy("headingLine", rows.front().line, "confirms this one")});
}

void HeaderReader::report(const Reading& reading, std::span<const Sketch> rows, const Header& header) const {
  const Sketch& top = rows[reading.top];
  const bool has_header = reading.header_rows > 0;
  const bool is_asked_for = settings_->data_start_line > 0;
  if (reading.top > 0 && (has_header || !is_asked_for)) {
    diagnostics_.warn("CSV_TITLE_SKIPPED", rows.front().line,
                      {"skipped ", counted(reading.top, "title row"), " (", excerpt(header.titles.front()),
                       ") and took line ", top.line, has_header ? " as the header" : " as the first of the data"},
                      {Remedy(has_header ? "headingLine" : "dataStartLine", top.line, "confirms that")});
  }
  if (header.is_absent && !is_asked_for) {
    diagnostics_.warn(
        "CSV_FIRST_ROW_IS_DATA", top.line,
        {"the table has no header, since this row is like those below it; the columns are Field1, Field2…"},
        {Remedy("headerRows", reading.top + 1, "takes it as the header")});
  }
  if (reading.header_rows > 1) {
    diagnostics_.warn(
        "CSV_HEADER_JOINED", top.line,
        {"joined ", reading.header_rows, " header rows into names such as ", excerpt(header.headings.back())},
        {Remedy("headingLine", header.last_line, "takes only the last")});
  }
  if (!reading.has_units) return;
  const Sketch& row = rows[reading.body() - 1];
  Value units = Value::object();
  for (std::size_t column = 0; column < header.headings.size(); ++column) {
    if (row.has(column)) units.add(header.headings[column], row.cells[column]);
  }
  diagnostics_.detect("units", std::move(units));
  if (is_asked_for) return;
  diagnostics_.warn("CSV_UNITS_SKIPPED", row.line,
                    {"skipped a row of units, such as ", excerpt(row.cells[row.filled_width - 1])},
                    {Remedy("dataStartLine", row.line, "reads it as data")});
}

/// Sees to rows that are all wider, or all narrower, than the header.
void HeaderReader::fit_to_rows(std::span<const Sketch> body, std::vector<std::string>& names, Header& header) const {
  const auto last_named =
      std::find_if_not(names.rbegin(), names.rend(), [](const std::string& name) { return name.empty(); });
  const auto named = static_cast<std::size_t>(names.rend() - last_named);
  const Sketch* first = nullptr;
  std::size_t count = 0;
  std::size_t narrowest = SIZE_MAX;
  std::size_t widest = 0;
  std::size_t fullest = 0;
  for (const Sketch& row : body) {
    const bool is_repeat = std::ranges::any_of(header.written, [&](const auto& cells) {
      return std::ranges::equal(cells, std::span(row.cells).first(row.filled_width));
    });
    const bool is_note = row.width() < named || (row.is_lone() && named > 1);
    if (is_repeat || is_note || row.line < settings_->data_start_line || row.malformed_cell != 0 ||
        total_word(row.cells[row.first]) == TotalWord::whole)
      continue;
    if (count++ == 0) first = &row;
    narrowest = std::min(narrowest, row.width());
    widest = std::max(widest, row.width());
    fullest = std::max(fullest, row.filled_width);
  }
  if (first == nullptr) return;
  const auto warn = [&](std::uint64_t line, const char* what) {
    diagnostics_.warn("CSV_TRAILING_DELIMITER", line,
                      {what, " in a delimiter with nothing after it, which was ignored"});
  };
  const bool is_lenient = !settings_->is_ragged.has_value();
  if (settings_->unnamed_columns && widest > names.size()) {
    names.insert(settings_->unnamed_columns == Side::first ? names.begin() : names.end(), widest - names.size(), {});
  } else if (widest < names.size() && is_lenient) {
    names.resize(widest);
    warn(header.last_line, "the header row ends");
  } else if (narrowest > names.size() && fullest <= names.size()) {
    header.has_trailing_delimiters = is_lenient && count > 1;
    if (header.has_trailing_delimiters) warn(first->line, "the rows end");
  } else if (narrowest > names.size()) {
    const auto placing = [&](const char* side, std::size_t column) {
      return Remedy("unnamedColumns", side,
                    concat({"puts ", excerpt(names.front()), " above ", excerpt(first->cells[column])}));
    };
    header.for_wider_rows = {placing("first", narrowest - names.size()), placing("last", 0)};
    // R and pandas write one column of row names without a name.
    const bool has_row_names = widest == names.size() + 1 && first->filled_width == widest;
    if (!has_row_names) std::ranges::reverse(header.for_wider_rows);
    if (first->values == 0)
      header.for_wider_rows.emplace_back("headingLine", first->line, "takes the first wide row as the header");
  }
}

void HeaderReader::warn_of_new_names(const Header& header, std::span<const std::string> names) const {
  for (std::size_t column = 0; column < names.size(); ++column) {
    const std::string& name = header.headings[column];
    if (name == names[column] || std::ranges::binary_search(header.spacers, column)) continue;
    // Whoever has an override for it knows.
    if (std::ranges::find(settings_->overrides, name, &FieldSettings::heading) != settings_->overrides.end()) continue;
    diagnostics_.warn("CSV_HEADING_RENAMED", header.line,
                      {"columns whose names are missing or repeated got new ones, such as ", excerpt(name),
                       " in column ", column + 1},
                      {Remedy("overrides", "can rename them, or leave them out")});
    return;
  }
}

}  // namespace rowtree::table
