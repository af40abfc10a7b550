#include "formats/xlsx/workbook_writer.h"

#include <cstdint>

#include "base/error.h"
#include "base/text.h"
#include "base/utf8.h"
#include "formats/xlsx/escapes.h"

namespace rowtree::xlsx {
namespace {

constexpr std::string_view kPackageRelationships = "http://schemas.openxmlformats.org/package/2006/relationships";
constexpr std::string_view kOfficeRelationships = "http://schemas.openxmlformats.org/officeDocument/2006/relationships";
constexpr std::string_view kContentTypes = "http://schemas.openxmlformats.org/package/2006/content-types";
constexpr std::string_view kTypeOfPart = "application/vnd.openxmlformats-officedocument.spreadsheetml.";
/// In UTF-16 units.
constexpr std::size_t kLongestSheetName = 31;

std::string sheet_path(std::size_t number) { return concat({"worksheets/sheet", number, ".xml"}); }

/// With `_` for what Excel forbids in a sheet's name.
std::string legal_name(std::string_view wanted, std::size_t most_units) {
  Buffer name;
  std::size_t units = 0;
  for (const char* at = wanted.data(); at < wanted.data() + wanted.size();) {
    const char32_t character = utf8::decode(at);
    units += character > 0xFFFF ? 2 : 1;
    if (units > most_units) break;
    const bool is_reserved = character < 0x80 && std::string_view("[]:*?/\\").contains(static_cast<char>(character));
    const bool is_forbidden = is_reserved || character < ' ' || character == 0xFFFE || character == 0xFFFF;
    utf8::append(name, is_forbidden ? U'_' : character);
  }
  if (trimmed(name.view()).empty()) return "Sheet";
  std::string legal(name.view());
  if (legal.front() == '\'') legal.front() = '_';
  if (legal.back() == '\'') legal.back() = '_';
  return legal;
}

}  // namespace

WorkbookWriter::WorkbookWriter(Outputs& outputs, Diagnostics diagnostics)
    : outputs_(&outputs), diagnostics_(diagnostics), xml_(no_part_, {}, diagnostics.counts().characters_removed) {
  // Excel keeps this name for itself.
  next_numbers_.try_emplace("history", 2);
  // It comes first, because programs that tell a file by its start look for it.
  begin_part("_rels/.rels", "Relationships", kPackageRelationships).begin_content();
  write_relationship(1, "officeDocument", "xl/workbook.xml");
  end_part("Relationships");
}

void WorkbookWriter::begin_table(std::string_view name, std::span<const PaddedView> headings) {
  end_sheet();
  table_name_ = name;
  heading_text_.clear();
  for (const PaddedView heading : headings) heading_text_.append(heading);
  headings_.resize(headings.size());
  for (std::size_t at = 0, start = 0; at < headings.size(); start += headings[at++].size())
    headings_[at] = heading_text_.view().slice(start, headings[at].size());
  const std::string& given = begin_sheet();
  if (given == name) return;
  diagnostics_.warn("XLSX_SHEET_RENAMED", 0,
                    {"Excel takes no sheet named ", excerpt(name), " here, so it is named ", excerpt(given)});
}

void WorkbookWriter::write(const table::Row& row) {
  if (sheet_->is_full()) {
    end_sheet();
    const std::string& next = begin_sheet();
    diagnostics_.warn("XLSX_SHEET_CONTINUED", row.line, {"the sheet is full, so the rows go on in ", excerpt(next)});
  }
  sheet_->write(row);
}

const std::string& WorkbookWriter::begin_sheet() {
  const std::string& name = sheet_names_.emplace_back(take_sheet_name(table_name_));
  sheet_part_ = &outputs_->open(concat({"xl/", sheet_path(sheet_names_.size())}));
  sheet_.emplace(*sheet_part_, name, headings_, styles_, diagnostics_);
  return name;
}

void WorkbookWriter::end_sheet() {
  if (!sheet_) return;
  sheet_->finish();
  sheet_.reset();
  outputs_->close(*sheet_part_);
}

std::string WorkbookWriter::take_sheet_name(std::string_view wanted) {
  std::string name = legal_name(wanted, kLongestSheetName);
  auto [first, is_free] = next_numbers_.try_emplace(folded(name), 2);
  while (!is_free) {
    const std::string suffix = concat({" (", first->second++, ")"});
    name = legal_name(wanted, kLongestSheetName - suffix.size()) + suffix;
    is_free = next_numbers_.try_emplace(folded(name), 2).second;
  }
  return name;
}

xml::Writer& WorkbookWriter::begin_part(std::string_view path, std::string_view root, std::string_view uri) {
  return xml_.write_to(outputs_->open(path)).xml_declaration().open(root).declare("", uri);
}

void WorkbookWriter::end_part(std::string_view root) { outputs_->close(xml_.close(root).out()); }

void WorkbookWriter::write_relationship(std::size_t number, std::string_view kind, std::string_view target) {
  xml_.open("Relationship").attribute("Id", concat({"rId", number}));
  xml_.attribute("Type", concat({kOfficeRelationships, "/", kind})).attribute("Target", target).close_empty();
}

void WorkbookWriter::finish() {
  end_sheet();
  const std::size_t count = sheet_names_.size();

  begin_part("xl/styles.xml", "styleSheet", kMainNamespace).begin_content();
  styles_.write(xml_);
  end_part("styleSheet");

  begin_part("xl/workbook.xml", "workbook", kMainNamespace).declare("r", kOfficeRelationships).begin_content();
  xml_.out().append("<bookViews><workbookView/></bookViews><sheets>");
  Buffer scratch;
  for (std::size_t number = 1; number <= count; ++number) {
    const Buffer name(sheet_names_[number - 1]);
    xml_.open("sheet").attribute("name", std::string_view(with_escapes(name.view(), scratch)));
    xml_.attribute("sheetId", concat({number})).attribute("r:id", concat({"rId", number})).close_empty();
  }
  xml_.close("sheets");
  end_part("workbook");

  begin_part("xl/_rels/workbook.xml.rels", "Relationships", kPackageRelationships).begin_content();
  for (std::size_t number = 1; number <= count; ++number) write_relationship(number, "worksheet", sheet_path(number));
  write_relationship(count + 1, "styles", "styles.xml");
  end_part("Relationships");

  begin_part("[Content_Types].xml", "Types", kContentTypes).begin_content();
  xml_.out().append(
      R"(<Default Extension="rels" ContentType="application/vnd.openxmlformats-package.relationships+xml"/>)"
      R"(<Default Extension="xml" ContentType="application/xml"/>)");
  const auto declare_type = [this](std::string_view path, std::string_view type) {
    xml_.open("Override").attribute("PartName", concat({"/xl/", path}));
    xml_.attribute("ContentType", concat({kTypeOfPart, type, "+xml"})).close_empty();
  };
  declare_type("workbook.xml", "sheet.main");
  declare_type("styles.xml", "styles");
  for (std::size_t number = 1; number <= count; ++number) declare_type(sheet_path(number), "worksheet");
  end_part("Types");
}

}  // namespace rowtree::xlsx
