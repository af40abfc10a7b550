#include "formats/xlsx/workbook_reader.h"

#include <algorithm>
#include <utility>

#include "base/error.h"
#include "base/text.h"

namespace rowtree::xlsx {
namespace {

std::string key_of(std::string_view path) {
  std::string key;
  for (std::size_t at = 0; at < path.size(); ++at) {
    const bool is_escape =
        path[at] == '%' && at + 2 < path.size() && is_hex_digit(path[at + 1]) && is_hex_digit(path[at + 2]);
    key += to_lower(is_escape ? static_cast<char>(hex_value(path[at + 1]) * 16 + hex_value(path[at + 2])) : path[at]);
    if (is_escape) at += 2;
  }
  return key;
}

}  // namespace

void Package::add(std::string_view path, Input& input) {
  index_by_path_.try_emplace(key_of(path), static_cast<std::uint32_t>(inputs_.size()));
  inputs_.push_back(&input);
}

Input* Package::find(std::string_view path) const {
  const auto found = index_by_path_.find(key_of(path));
  return found == index_by_path_.end() ? nullptr : inputs_[found->second];
}

WorkbookReader::WorkbookReader(Package package, ReadSettings settings, const Limits& limits, Budget& budget,
                               Diagnostics diagnostics)
    : package_(std::move(package)),
      settings_(std::move(settings)),
      limits_(&limits),
      budget_(&budget),
      diagnostics_(diagnostics),
      relationships_(std::make_unique<Relationships>(budget, "")),
      workbook_(budget),
      styles_(budget),
      strings_(budget),
      book_{.strings = &strings_, .null_values = settings_.null_values},
      empty_row_{.cells = {&empty_cell_, 1}} {
  open(Stage::package, relationships_->path(), false);
}

Status WorkbookReader::next() {
  try {
    return stage_ == Stage::rows ? next_row() : prepare();
  } catch (const Error& error) {
    // The line would be taken for a row, and the remedies are not for workbooks.
    const std::string_view code = error.code;
    if (!code.starts_with("XML_") && code != "SOURCE_ENCODING") throw;
    fail("XLSX_DAMAGED", {}, {"the workbook is damaged: in its part ", path_, ", ", error.cause});
  }
}

Status WorkbookReader::next_row() {
  if (!is_row_waiting_) {
    const Status read = sheet_->next();
    if (read != Status::row) return read;
  }
  is_row_waiting_ = ++empty_row_.line < sheet_->row().line;
  row_ = is_row_waiting_ ? &empty_row_ : &sheet_->row();
  return Status::row;
}

Status WorkbookReader::prepare() {
  while (stage_ != Stage::rows) {
    if (xml_) {
      if (!read_stage()) return Status::need_input;
      sheet_.reset();
      xml_.reset();
      // That also ends the part's unpacking.
      return Status::rewind;
    }
    begin_next_stage();
  }
  return next_row();
}

bool WorkbookReader::read_stage() {
  switch (stage_) {
    case Stage::workbook:
      return workbook_.read(*xml_);
    case Stage::styles:
      return styles_.read(*xml_);
    case Stage::strings:
      return strings_.read(*xml_);
    case Stage::width:
      return look_at_sheet(settings_.rows_for_width);
    case Stage::other_sheet:
      try {
        if (!look_at_sheet(1)) return false;
      } catch (const Error&) {
        // Its damage is no reason to refuse the chosen one.
        ++rows_seen_;
      }
      if (rows_seen_ > 0) others_with_data_.emplace_back(workbook_.sheets[looked_at_].name);
      return true;
    default:
      return relationships_->read(*xml_);
  }
}

bool WorkbookReader::look_at_sheet(std::size_t most_rows) {
  for (; rows_seen_ < most_rows; ++rows_seen_) {
    const Status read = sheet_->next();
    if (read != Status::row) return read == Status::end;
    if (stage_ == Stage::width) width_ = std::max(width_, sheet_->row().cells.size());
  }
  return true;
}

void WorkbookReader::begin_next_stage() {
  const auto open_related = [this](Stage stage, std::string_view kind) {
    // Without its styles, dates would pass as numbers. A cell that needs a missing string says so itself.
    const Relationships::Target* target = relationships_->of_kind(kind);
    open(stage, target == nullptr ? concat({"xl/", kind, ".xml"}) : target->path,
         target != nullptr && stage == Stage::styles);
  };
  if (stage_ == Stage::package) {
    const Relationships::Target* main = relationships_->of_kind("officeDocument");
    if (main != nullptr && main->path.ends_with(".bin"))
      fail("SOURCE_FORMAT", {}, {"this is a binary Excel workbook (.xlsb); save it as .xlsx"});
    open(Stage::workbook, main == nullptr ? "xl/workbook.xml" : std::string_view(main->path), true);
  } else if (stage_ == Stage::workbook) {
    relationships_ = std::make_unique<Relationships>(*budget_, path_);
    open(Stage::relationships, relationships_->path(), true);
  } else if (stage_ == Stage::relationships) {
    chosen_ = choose_sheet();
    open_related(Stage::styles, "styles");
  } else if (stage_ == Stage::styles) {
    book_.formats = styles_.formats();
    book_.date_system = workbook_.date_system;
    book_.awaits_calculation = workbook_.awaits_calculation;
    open_related(Stage::strings, "sharedStrings");
  } else if (stage_ == Stage::strings) {
    open_sheet(Stage::width, chosen_);
  } else {
    for (std::size_t at = stage_ == Stage::width ? 0 : looked_at_ + 1; at < workbook_.sheets.size(); ++at) {
      if (!settings_.sheet && at != chosen_ && worksheet_at(at) != nullptr) return open_sheet(Stage::other_sheet, at);
    }
    describe_sheets();
    open_sheet(Stage::rows, chosen_);
  }
}

void WorkbookReader::open(Stage stage, std::string_view path, bool is_required) {
  stage_ = stage;
  path_ = path;
  input_ = package_.find(path);
  if (input_ != nullptr)
    xml_ = std::make_unique<xml::Reader>(*input_, xml::ReaderOptions{.limits = *limits_});
  else if (is_required)
    fail("XLSX_DAMAGED", {}, {"the workbook is damaged: its part ", excerpt(path), " is missing"});
}

void WorkbookReader::open_sheet(Stage stage, std::size_t index) {
  looked_at_ = index;
  rows_seen_ = 0;
  open(stage, worksheet_at(index)->path, stage != Stage::other_sheet);
  if (!xml_) return;
  const bool is_for_good = stage == Stage::rows;
  CellValues values(book_, workbook_.sheets[index].name, is_for_good ? diagnostics_ : diagnostics_.for_repeat());
  sheet_ = std::make_unique<SheetReader>(*xml_, std::move(values), *limits_, is_for_good ? width_ : 0);
}

const Relationships::Target* WorkbookReader::worksheet_at(std::size_t index) const {
  const Relationships::Target* target = relationships_->with_id(workbook_.sheets[index].relationship);
  return target != nullptr && target->kind == "worksheet" ? target : nullptr;
}

std::size_t WorkbookReader::choose_sheet() const {
  const std::vector<Sheet>& sheets = workbook_.sheets;
  const auto first_that = [&](auto holds) {
    std::size_t at = 0;
    while (at < sheets.size() && !holds(at)) ++at;
    return at;
  };
  // A chart is passed over, but not a sheet that has lost its part.
  const auto is_chart = [&](std::size_t at) {
    return worksheet_at(at) == nullptr && relationships_->with_id(sheets[at].relationship) != nullptr;
  };
  std::size_t found = sheets.size();
  if (settings_.sheet) {
    const std::string& wanted = *settings_.sheet;
    const std::size_t position = first_that([&](std::size_t at) { return concat({at + 1}) == wanted; });
    if (settings_.prefers_position) found = position;
    if (found == sheets.size()) found = first_that([&](std::size_t at) { return sheets[at].name == wanted; });
    if (found == sheets.size())
      found = first_that([&](std::size_t at) { return folded(sheets[at].name) == folded(wanted); });
    if (found == sheets.size()) found = position;
  } else {
    found = first_that([&](std::size_t at) { return !sheets[at].is_hidden && !is_chart(at); });
    if (found == sheets.size()) found = first_that([&](std::size_t at) { return !is_chart(at); });
  }
  if (found < sheets.size() && !is_chart(found)) {
    if (worksheet_at(found) != nullptr) return found;
    fail("XLSX_DAMAGED", {}, {"the workbook is damaged: the sheet ", excerpt(sheets[found].name), " has no part"});
  }
  std::vector<std::string_view> names;
  for (std::size_t at = 0; at < sheets.size(); ++at) {
    if (!is_chart(at)) names.emplace_back(sheets[at].name);
  }
  if (names.empty()) fail("XLSX_NO_SHEET", {}, {"the workbook has no sheet of cells"});
  fail("XLSX_NO_SHEET", {},
       {"the workbook has no sheet ", found < sheets.size() ? "of cells " : "", excerpt(*settings_.sheet), "; it has ",
        list_some(names)},
       {Remedy("sheet", "takes one of those names, or a position from 1")});
}

void WorkbookReader::describe_sheets() const {
  Value listed = Value::array();
  for (const Sheet& sheet : workbook_.sheets)
    listed.push(Value::object({{"name", sheet.name}, {"isHidden", sheet.is_hidden}}));
  diagnostics_.publish("sheets", std::move(listed));
  diagnostics_.detect("sheet", sheet_name());
  if (others_with_data_.empty()) return;
  const bool is_empty = width_ == 0;
  diagnostics_.warn(
      "XLSX_OTHER_SHEETS", 0,
      {"read only the sheet ", excerpt(sheet_name()),
       is_empty ? ", which is empty; there is data in " : "; there is more data in ", list_some(others_with_data_)},
      {is_empty ? Remedy("sheet", others_with_data_.front(), "reads that one") : Remedy("sheet", "chooses one")});
}

}  // namespace rowtree::xlsx
