#include "formats/sheet/choice.h"

#include <algorithm>
#include <string_view>
#include <utility>

#include "base/error.h"
#include "base/text.h"

namespace rowtree::sheet {
namespace {

/// Titles and notes above a table end within so many rows.
constexpr std::size_t kRowsToJudge = 100;
/// A message offers no more sheets than this.
constexpr std::size_t kMostOffered = 8;

std::vector<std::string_view> names_of(const Book& book, std::span<const std::size_t> sheets) {
  std::vector<std::string_view> names;
  for (const std::size_t sheet : sheets) names.emplace_back(book.sheets[sheet].name);
  return names;
}

}  // namespace

Status SheetContents::run() {
  for (; looked_at_ < book_->sheets.size() && tables_.size() < most_tables_; ++looked_at_) {
    const Sheet& sheet = book_->sheets[looked_at_];
    if (sheet.is_chart || sheet.continues) continue;
    // A sheet that cannot be read may well hold a table, and fails when it is chosen.
    Content content = Content::table;
    try {
      if (!survey_) survey_ = std::make_unique<Survey>(*book_, looked_at_, Range(), kRowsToJudge);
      if (survey_->run() == Status::need_input) return Status::need_input;
      content = survey_->content();
    } catch (const Error&) {
      if (book_->sheets.size() == 1) throw;
    }
    survey_.reset();
    if (content == Content::nothing) continue;
    (sheet.is_hidden ? hidden_ : (content == Content::table ? tables_ : others_)).push_back(looked_at_);
  }
  if (best().empty()) std::swap(others_, hidden_);
  return Status::end;
}

void SheetContents::note_others(const Diagnostics& diagnostics) const {
  const auto note = [&](std::span<const std::size_t> sheets, std::string_view why) {
    if (sheets.empty()) return;
    const bool is_one = sheets.size() == 1;
    diagnostics.warn("XLSX_SHEETS_SKIPPED", 0,
                     {"left out the sheet", is_one ? " " : "s ", list_some(names_of(*book_, sheets)), ", which ",
                      is_one ? "is " : "are ", why},
                     {Remedy("sheet", book_->sheets[sheets.front()].name, "reads that one")});
  };
  if (!tables_.empty()) note(others_, "without a table");
  note(hidden_, "hidden");
}

Choice::Choice(Book& book, const Settings& settings, Diagnostics diagnostics)
    : book_(&book), settings_(&settings), diagnostics_(diagnostics), contents_(book, kMostOffered) {}

Status Choice::run() {
  if (settings_->sheet && !sheet_) sheet_ = sheet_named(*settings_->sheet, settings_->prefers_position);
  if (settings_->range && !has_range_ && find_range() == Status::need_input) return Status::need_input;
  if (!sheet_ && book_->sheets.size() == 1 && !book_->sheets.front().is_chart) sheet_ = 0;
  if (!sheet_) {
    if (contents_.run() == Status::need_input) return Status::need_input;
    choose_by_content();
  }
  publish_sheets(*book_, diagnostics_);
  diagnostics_.detect("sheet", book_->sheets[*sheet_].name);
  return Status::end;
}

std::size_t Choice::sheet_named(const std::string& wanted, bool prefers_position) const {
  const std::vector<Sheet>& sheets = book_->sheets;
  const std::size_t position = std::min(small_number(wanted, 0) - 1, sheets.size());
  const std::string folded_name = folded(wanted);
  std::size_t found = prefers_position ? position : sheets.size();
  const auto try_first_that = [&](auto holds) {
    if (found == sheets.size()) found = static_cast<std::size_t>(std::ranges::find_if(sheets, holds) - sheets.begin());
  };
  // A table's own name comes first, since the sheet that bears it may hold another table.
  try_first_that([&](const Sheet& sheet) { return !sheet.table.empty() && sheet.table == wanted && !sheet.continues; });
  try_first_that([&](const Sheet& sheet) { return sheet.name == wanted; });
  try_first_that([&](const Sheet& sheet) { return folded(sheet.name) == folded_name; });
  if (found == sheets.size()) found = position;
  if (found < sheets.size() && !sheets[found].is_chart) return found;

  std::vector<std::string_view> names;
  for (const Sheet& sheet : sheets) {
    if (!sheet.is_chart) names.emplace_back(sheet.name);
  }
  if (names.empty()) fail("XLSX_NO_SHEET", {}, {"the workbook has no sheet of cells"});
  fail("XLSX_NO_SHEET", {},
       {"the workbook has no sheet ", found < sheets.size() ? "of cells " : "", excerpt(wanted), "; it has ",
        list_some(names)},
       {Remedy("sheet", "takes one of those names, or a position from 1")});
}

Status Choice::find_range() {
  std::string_view text = trimmed(*settings_->range);
  if (const std::optional<std::string> name = take_sheet_name(text)) sheet_ = sheet_named(*name, false);
  // A lone cell could be a name, such as "Q1", and as a range it is where the table begins.
  std::optional<Range> cells = read_range(text);
  if (!cells || !text.contains(':')) {
    for (; sheets_with_ranges_ < book_->sheets.size(); ++sheets_with_ranges_) {
      if (book_->list_ranges(sheets_with_ranges_) == Status::need_input) return Status::need_input;
    }
    if (cells) cells = Range{.first_line = cells->first_line, .first_column = cells->first_column};
    std::vector<std::string_view> names;
    const std::string wanted = folded(text);
    for (const NamedRange& named : book_->ranges) {
      if (named.sheet != sheet_.value_or(named.sheet)) continue;
      names.emplace_back(named.name);
      if (folded(named.name) != wanted) continue;
      cells = named.range;
      sheet_ = named.sheet;
      break;
    }
    if (!cells) {
      fail("XLSX_NO_RANGE", {},
           {excerpt(text), " is neither a range of cells nor the name of one in ",
            sheet_ ? concat({"the sheet ", excerpt(book_->sheets[*sheet_].name)}) : "the workbook",
            names.empty() ? "" : "; it has ", list_some(names)},
           {Remedy("range", "takes cells, such as B3:F40, or the name of an Excel table")});
    }
  }
  range_ = *cells;
  has_range_ = true;
  return Status::end;
}

void Choice::choose_by_content() {
  const std::vector<std::size_t>& best = contents_.best();
  if (best.empty()) {
    const auto first = std::ranges::find(book_->sheets, false, &Sheet::is_chart);
    if (first == book_->sheets.end()) fail("XLSX_NO_SHEET", {}, {"the workbook has no sheet of cells"});
    sheet_ = static_cast<std::size_t>(first - book_->sheets.begin());
    return;
  }
  sheet_ = best.front();
  const bool is_hidden = book_->sheets[*sheet_].is_hidden;
  if (best.size() == 1 && !is_hidden) return contents_.note_others(diagnostics_);
  const std::vector<std::string_view> names = names_of(*book_, best);
  std::vector<Remedy> remedies;
  if (!is_hidden) remedies.emplace_back("sheet", "all", "reads them as one table");
  for (const std::string_view name : std::span(names).first(std::min(names.size(), kMostOffered)))
    remedies.emplace_back("sheet", name, "reads that one");
  diagnostics_.warn(
      "XLSX_OTHER_SHEETS", 0,
      {is_hidden ? "the workbook has data only in hidden sheets: " : "the workbook has data in several sheets: ",
       list_some(names)},
      remedies);
}

void publish_sheets(const Book& book, const Diagnostics& diagnostics) {
  Value listed = Value::array();
  for (const Sheet& sheet : book.sheets)
    listed.push(Value::object({{"name", sheet.name}, {"isHidden", sheet.is_hidden}}));
  diagnostics.publish("sheets", std::move(listed));
}

}  // namespace rowtree::sheet
