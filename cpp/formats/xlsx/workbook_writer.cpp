#include "formats/xlsx/workbook_writer.h"

#include <cstdint>
#include <utility>

#include "base/error.h"
#include "base/text.h"
#include "base/utf8.h"
#include "formats/xlsx/escapes.h"
#include "formats/xlsx/table_mark.h"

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
    : outputs_(&outputs), xml_(no_part_, {}, diagnostics.counts().characters_removed) {
  // Excel keeps this name for itself.
  next_numbers_.try_emplace("history", 2);
  // It comes first, because programs that tell a file by its start look for it.
  begin_part("_rels/.rels", "Relationships", kPackageRelationships).begin_content();
  write_relationship(1, "officeDocument", "xl/workbook.xml");
  end_part("Relationships");
}

std::string WorkbookWriter::Sheet::path() const { return concat({"xl/", sheet_path(number)}); }

std::size_t WorkbookWriter::add_table() {
  tables_.emplace_back();
  return tables_.size() - 1;
}

void WorkbookWriter::end_table(std::size_t table, std::vector<Sheet> sheets) {
  tables_[table] = std::move(sheets);
  if (++tables_ended_ == tables_.size()) finish();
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

void WorkbookWriter::write_table_marks() {
  bool has_mark = false;
  Buffer scratch;
  for (const std::vector<Sheet>& sheets : tables_) {
    for (std::size_t at = 0; at < sheets.size(); ++at) {
      const Sheet& sheet = sheets[at];
      if (sheet.name == sheet.table) continue;
      if (!std::exchange(has_mark, true)) xml_.open("definedNames").begin_content();
      const Buffer formula(TableMark{sheet.name, at > 0, sheet.table}.formula());
      xml_.open("definedName").attribute("name", concat({TableMark::kPrefix, sheet.number})).attribute("hidden", "1");
      xml_.begin_content().text(with_escapes(formula.view(), scratch)).close("definedName");
    }
  }
  if (has_mark) xml_.close("definedNames");
}

void WorkbookWriter::finish() {
  std::vector<Sheet> sheets;
  for (const std::vector<Sheet>& own : tables_) sheets.insert(sheets.end(), own.begin(), own.end());

  begin_part("xl/styles.xml", "styleSheet", kMainNamespace).begin_content();
  styles_.write(xml_);
  end_part("styleSheet");

  begin_part("xl/workbook.xml", "workbook", kMainNamespace).declare("r", kOfficeRelationships).begin_content();
  xml_.out().append("<bookViews><workbookView/></bookViews><sheets>");
  Buffer scratch;
  for (const auto& [sheet_name, number, table] : sheets) {
    const Buffer name(sheet_name);
    xml_.open("sheet").attribute("name", std::string_view(with_escapes(name.view(), scratch)));
    xml_.attribute("sheetId", concat({number})).attribute("r:id", concat({"rId", number})).close_empty();
  }
  xml_.close("sheets");
  write_table_marks();
  end_part("workbook");

  begin_part("xl/_rels/workbook.xml.rels", "Relationships", kPackageRelationships).begin_content();
  for (const Sheet& sheet : sheets) write_relationship(sheet.number, "worksheet", sheet_path(sheet.number));
  write_relationship(sheet_count_ + 1, "styles", "styles.xml");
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
  for (const Sheet& sheet : sheets) declare_type(sheet_path(sheet.number), "worksheet");
  end_part("Types");
}

}  // namespace rowtree::xlsx
