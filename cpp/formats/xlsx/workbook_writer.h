// Writes tables as the parts of a workbook, each a named output. The package puts them into a zip.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "base/buffer.h"
#include "base/diagnostics.h"
#include "base/name_table.h"
#include "base/outputs.h"
#include "formats/xlsx/cell_styles.h"

namespace rowtree::xlsx {

/// Its tables (table_writer.h) are written side by side.
class WorkbookWriter {
 public:
  struct Sheet {
    std::string name;
    std::size_t number = 0;
    /// The name of the table that it holds, or holds a part of.
    std::string table;

    [[nodiscard]] std::string path() const;
  };

  WorkbookWriter(Outputs& outputs, Diagnostics diagnostics);

  [[nodiscard]] CellStyles& styles() { return styles_; }
  /// Gives the table's number. Tables keep the order in which they are added.
  std::size_t add_table();
  /// Its name is the nearest to `wanted` that is legal and free.
  Sheet add_sheet(std::string_view wanted) { return {take_sheet_name(wanted), ++sheet_count_, std::string(wanted)}; }
  /// The workbook ends with its last table.
  void end_table(std::size_t table, std::vector<Sheet> sheets);

 private:
  void finish();
  void write_table_marks();
  std::string take_sheet_name(std::string_view wanted);
  /// Opens the part, and gives the writer with the root's start tag open.
  xml::Writer& begin_part(std::string_view path, std::string_view root, std::string_view uri);
  void end_part(std::string_view root);
  void write_relationship(std::size_t number, std::string_view kind, std::string_view target);

  Outputs* outputs_;
  Buffer no_part_;
  xml::Writer xml_;
  CellStyles styles_;
  std::vector<std::vector<Sheet>> tables_;
  std::size_t tables_ended_ = 0;
  std::size_t sheet_count_ = 0;
  /// For each name in use, with its case folded, the next number to try after it.
  NameMap next_numbers_;
};

}  // namespace rowtree::xlsx
