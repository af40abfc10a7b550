// Which cells of a workbook are the table: the sheet and the range that the user named, or the only sheet with a table.
#pragma once

#include <cstddef>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "base/diagnostics.h"
#include "formats/sheet/book.h"
#include "formats/sheet/settings.h"
#include "formats/sheet/survey.h"
#include "pipeline/status.h"

namespace rowtree::sheet {

/// Sorts a workbook's visible sheets by what they hold. A sheet that continues another counts with that one.
class SheetContents {
 public:
  /// It stops looking once it has found so many tables.
  SheetContents(Book& book, std::size_t most_tables) : book_(&book), most_tables_(most_tables) {}

  /// Gives `need_input` or `end`.
  Status run();
  /// The sheets that hold a table or, failing those, any values. Hidden ones count only if no visible one does.
  [[nodiscard]] const std::vector<std::size_t>& best() const { return tables_.empty() ? others_ : tables_; }
  /// Says which sheets with values are not among the best.
  void note_others(const Diagnostics& diagnostics) const;

 private:
  Book* book_;
  std::size_t most_tables_;
  std::size_t looked_at_ = 0;
  std::unique_ptr<Survey> survey_;
  std::vector<std::size_t> tables_;
  std::vector<std::size_t> others_;
  std::vector<std::size_t> hidden_;
};

class Choice {
 public:
  Choice(Book& book, const Settings& settings, Diagnostics diagnostics);

  /// Gives `need_input`, or once `end`.
  Status run();
  [[nodiscard]] std::size_t sheet() const { return *sheet_; }
  [[nodiscard]] const Range& range() const { return range_; }

 private:
  /// Fails if there is none.
  [[nodiscard]] std::size_t sheet_named(const std::string& wanted, bool prefers_position) const;
  Status find_range();
  void choose_by_content();

  Book* book_;
  const Settings* settings_;
  Diagnostics diagnostics_;
  SheetContents contents_;
  std::optional<std::size_t> sheet_;
  Range range_;
  bool has_range_ = false;
  std::size_t sheets_with_ranges_ = 0;
};

/// Lists the sheets in the report.
void publish_sheets(const Book& book, const Diagnostics& diagnostics);

}  // namespace rowtree::sheet
