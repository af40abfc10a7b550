// Writes tables as the parts of a workbook, each a named output. The package puts them into a zip.
#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "base/buffer.h"
#include "base/diagnostics.h"
#include "base/name_table.h"
#include "base/outputs.h"
#include "formats/xlsx/cell_styles.h"
#include "formats/xlsx/sheet_writer.h"
#include "pipeline/row.h"

namespace rowtree::xlsx {

class WorkbookWriter {
 public:
  WorkbookWriter(Outputs& outputs, Diagnostics diagnostics);

  /// Ends the table before. A name that no sheet may have is changed, with a warning.
  void begin_table(std::string_view name, std::span<const PaddedView> headings);
  /// Rows past a sheet's limit go on in another, under the same headings.
  void write(const table::Row& row);
  /// At least one table has begun.
  void finish();

 private:
  const std::string& begin_sheet();
  void end_sheet();
  std::string take_sheet_name(std::string_view wanted);
  /// Opens the part, and gives the writer with the root's start tag open.
  xml::Writer& begin_part(std::string_view path, std::string_view root, std::string_view uri);
  void end_part(std::string_view root);
  void write_relationship(std::size_t number, std::string_view kind, std::string_view target);

  Outputs* outputs_;
  Diagnostics diagnostics_;
  Buffer no_part_;
  xml::Writer xml_;
  CellStyles styles_;
  std::vector<std::string> sheet_names_;
  /// For each name in use, with its case folded, the next number to try after it.
  NameMap next_numbers_;

  std::string table_name_;
  Buffer heading_text_;
  std::vector<PaddedView> headings_;
  Buffer* sheet_part_ = nullptr;
  std::optional<SheetWriter> sheet_;
};

}  // namespace rowtree::xlsx
