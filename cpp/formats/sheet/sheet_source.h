// A workbook's table as a source of rows, whatever the format:
//
//   Book::open ─▶ Choice: sheet, range ─▶ Survey: width ─▶ Parser ─▶ Grid ─▶ SheetRows: the rules ─▶ rows
//
// Its rows are those of the CSV file that a spreadsheet would save: alike in width, and with the empty ones between.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "base/diagnostics.h"
#include "formats/sheet/book.h"
#include "formats/sheet/choice.h"
#include "formats/sheet/settings.h"
#include "formats/sheet/sheet_rows.h"
#include "pipeline/row_source.h"

namespace rowtree::sheet {

class SheetSource final : public table::RowSource {
 public:
  SheetSource(std::shared_ptr<Book> book, Settings settings, Diagnostics diagnostics);

  Status next() override;
  void restart() override;
  [[nodiscard]] bool restarts_freely() const override { return true; }
  [[nodiscard]] bool is_ragged() const override { return true; }
  [[nodiscard]] std::string place(std::uint64_t line, std::size_t column) const override;

 private:
  /// The chosen sheet, or one that continues it.
  struct Stretch {
    /// Added to its rows' numbers, so that the table's lines go on.
    std::uint64_t lines_before = 0;
    std::uint64_t said_line = 0;
  };

  Status prepare();
  Status next_filled_row();

  std::shared_ptr<Book> book_;
  Settings settings_;
  Diagnostics diagnostics_;
  Choice choice_;
  bool is_chosen_ = false;
  std::unique_ptr<Survey> survey_;
  std::optional<Outline> outline_;

  std::vector<Stretch> stretches_{1};
  std::size_t stretch_ = 0;
  std::unique_ptr<SheetRows> rows_;
  bool has_ended_ = false;
  /// The line of the row that was given last, and of the filled one that waits behind empty ones.
  std::uint64_t line_ = 0;
  std::uint64_t waiting_line_ = 0;
  std::size_t rows_skipped_ = 0;
  PaddedView empty_cell_;
};

}  // namespace rowtree::sheet
