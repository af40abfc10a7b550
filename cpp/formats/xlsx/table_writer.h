// One table of a workbook. Rows past a sheet's limit go on in another, under the same header.
#pragma once

#include <cstddef>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "formats/xlsx/sheet_writer.h"
#include "formats/xlsx/workbook_writer.h"
#include "pipeline/row_sink.h"
#include "pipeline/sink_cells.h"

namespace rowtree::xlsx {

class TableWriter final : public table::RowSink {
 public:
  /// A name that no sheet may have is changed, with a warning.
  TableWriter(WorkbookWriter& book, std::string_view name, Outputs& outputs, Diagnostics diagnostics);

  void begin(const table::Shape& shape) override;
  void write(const table::Record& record) override;
  void begin_file() override;
  void undo_file() override;
  void finish() override;

 private:
  struct OpenSheet {
    Buffer* part = nullptr;
    std::unique_ptr<SheetWriter> writer;
  };

  void begin_sheet();
  void continue_in_next_sheet(std::uint64_t line);
  void close(OpenSheet& sheet);

  WorkbookWriter* book_;
  std::size_t number_;
  std::string name_;
  Outputs* outputs_;
  Diagnostics diagnostics_;
  const table::Field* fields_ = nullptr;
  std::optional<table::HeadingCells> headings_;
  std::vector<table::CellType> types_;

  /// The first `sheet_count_` are in use. Any others were begun for a file that was undone, and keep their names.
  std::vector<WorkbookWriter::Sheet> sheets_;
  std::size_t sheet_count_ = 0;
  OpenSheet current_;

  // For `undo_file`.
  std::size_t count_before_file_ = 0;
  std::optional<SheetWriter::Mark> mark_;
  /// The sheet in which the file began, if that has become full.
  OpenSheet marked_;
  std::vector<Buffer*> full_parts_;
};

}  // namespace rowtree::xlsx
