#include "layout/hierarchy_start.h"

#include <algorithm>
#include <string>

#include "base/text.h"
#include "layout/words.h"

namespace rowtree::table {
namespace {

bool has_small_letter(std::string_view text) {
  return std::ranges::any_of(text, [](char byte) { return byte >= 'a' && byte <= 'z'; });
}

/// The column of the types if this row names it, else `kNone`.
std::size_t named_column(const Sketch& row, const HierarchySettings& hierarchy) {
  if (hierarchy.type_column != kNone) return kNone;
  return NameIndex(std::vector<std::string>(row.cells.begin(), row.cells.end())).find(hierarchy.type_field);
}

/// The column of the types as the options give it without a header, else `kNone`.
std::size_t listed_column(const HierarchySettings& hierarchy) {
  for (const RecordTypeSettings& type : hierarchy.types) {
    if (!type.fields || hierarchy.type_column != kNone) continue;
    const auto field = std::ranges::find(*type.fields, hierarchy.type_field, &FieldSettings::name);
    if (field != type.fields->end()) return field->column;
  }
  return hierarchy.type_column;
}

}  // namespace

bool shows_hierarchy_start(std::span<const Sketch> rows) {
  constexpr std::size_t kMostRows = 20;
  return rows.size() >= kMostRows || (!rows.front().is_lone() && rows.front().values > 0);
}

Reading read_hierarchy_start(std::span<const Sketch> rows, const Settings& settings, Diagnostics diagnostics) {
  const HierarchySettings& hierarchy = *settings.hierarchy;
  const std::size_t column = listed_column(hierarchy);
  const auto is_record = [&](std::size_t at) {
    const std::string type = folded(rows[at].cell(column));
    const auto has_it = [&](const Sketch& row) {
      return row.cells != rows[at].cells && folded(row.cell(column)) == type;
    };
    return !type.empty() &&
           (std::ranges::any_of(rows.subspan(at + 1), has_it) ||
            std::ranges::any_of(hierarchy.types, [&](const auto& listed) { return folded(listed.value) == type; }));
  };
  const auto is_title = [&](std::size_t at) {
    return rows[at].is_lone() && !is_record(at) &&
           (rows[at].cells[rows[at].first].contains(' ') || rows[at + 1].follows_gap);
  };
  std::size_t top = 0;
  while (top + 1 < rows.size() && is_title(top)) ++top;
  const Sketch& row = rows[top];
  const Reading without_header{.top = top, .header_rows = 0};
  const bool is_placed = settings.data_start_line > 0;
  if (is_placed && (row.line >= settings.data_start_line || column != kNone)) return {.header_rows = 0};
  if (row.values > 0 || is_record(top)) return without_header;
  if (named_column(row, hierarchy) != kNone && column == kNone) return {.top = top};
  if (top + 1 == rows.size()) return without_header;

  // Fields that are listed go by their positions, and have no use for names.
  const bool has_fields =
      std::ranges::any_of(hierarchy.types, [](const auto& type) { return type.fields.has_value(); });
  const Reading skipped{.top = top + 1, .header_rows = 0};
  if (names_record_types(row.cell(column)) || named_column(row, hierarchy) != kNone)
    return has_fields ? skipped : Reading{.top = top};
  const bool stands_out =
      has_small_letter(row.cell(column)) && std::ranges::none_of(rows.subspan(top + 1), [&](const Sketch& other) {
        return has_small_letter(other.cell(column));
      });
  if (!stands_out || !hierarchy.types.empty()) return without_header;
  diagnostics.warn(
      "CSV_HEADER_AS_RECORD", row.line,
      {"the row of the type ", excerpt(row.cell(column)), " could be the top record, or a header or a title"},
      {Remedy("dataStartLine", row.line, "reads it as a record"),
       row.is_lone() ? Remedy("dataStartLine", rows[top + 1].line, "skips it")
                     : Remedy("headingLine", row.line, "takes it as the header")});
  return without_header;
}

}  // namespace rowtree::table
