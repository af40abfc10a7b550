// Speed: warm
#include "formats/xlsx/table_writer.h"

#include <utility>

#include "base/hints.h"

namespace rowtree::xlsx {

ROWTREE_COLD TableWriter::TableWriter(WorkbookWriter& book, std::string_view name, Outputs& outputs,
                                      Diagnostics diagnostics)
    : book_(&book), number_(book.add_table()), name_(name), outputs_(&outputs), diagnostics_(diagnostics) {
  const std::string& given = sheets_.emplace_back(book.add_sheet(name)).name;
  if (given == name) return;
  diagnostics_.warn("XLSX_SHEET_RENAMED", 0,
                    {"Excel does not allow a sheet named ", excerpt(name), " here, so it is named ", excerpt(given)});
}

ROWTREE_COLD void TableWriter::begin(const table::Shape& shape) {
  const table::RecordType& type = shape.types.front();
  fields_ = type.fields.data();
  types_.resize(type.imported);
  headings_.emplace(type);
  begin_sheet();
}

void TableWriter::write(const table::Record& record) {
  if (current_.writer->is_full()) continue_in_next_sheet(record.row->line);
  for (std::size_t at = 0; at < record.filled; ++at) types_[at] = table::cell_type(fields_[at], record.row);
  current_.writer->write({.cells = record.values, .types = types_, .line = record.row->line});
}

ROWTREE_COLD void TableWriter::begin_sheet() {
  if (sheet_count_ == sheets_.size()) sheets_.push_back(book_->add_sheet(name_));
  const WorkbookWriter::Sheet& sheet = sheets_[sheet_count_++];
  current_.part = &outputs_->open(sheet.path());
  current_.writer =
      std::make_unique<SheetWriter>(*current_.part, sheet.name, headings_->cells(), book_->styles(), diagnostics_);
}

ROWTREE_COLD void TableWriter::continue_in_next_sheet(std::uint64_t line) {
  current_.writer->finish();
  if (mark_ && sheet_count_ == count_before_file_) {
    marked_ = std::exchange(current_, {});
  } else {
    close(current_);
  }
  begin_sheet();
  diagnostics_.warn("XLSX_SHEET_CONTINUED", line,
                    {"the sheet is full, so the rows continue in ", excerpt(sheets_[sheet_count_ - 1].name)});
}

ROWTREE_COLD void TableWriter::close(OpenSheet& sheet) {
  if (Buffer* const part = std::exchange(sheet, {}).part) outputs_->close(*part);
}

ROWTREE_COLD void TableWriter::begin_file() {
  count_before_file_ = sheet_count_;
  mark_ = current_.writer ? std::optional(current_.writer->mark()) : std::nullopt;
  // Its last piece would be dropped with this file's output, so it stays open until the table ends.
  if (marked_.part != nullptr) full_parts_.push_back(std::exchange(marked_, {}).part);
}

ROWTREE_COLD void TableWriter::undo_file() {
  if (std::exchange(sheet_count_, count_before_file_) > count_before_file_) {
    close(current_);
    current_ = std::exchange(marked_, {});
  }
  if (mark_) current_.writer->go_back_to(*mark_);
}

ROWTREE_COLD void TableWriter::finish() {
  if (sheet_count_ == 0) {
    headings_.emplace(table::RecordType());
    begin_sheet();
  }
  for (Buffer* part : full_parts_) outputs_->close(*part);
  close(marked_);
  current_.writer->finish();
  close(current_);
  sheets_.resize(sheet_count_);
  book_->end_table(number_, std::move(sheets_));
}

}  // namespace rowtree::xlsx
