// A workbook of any sheet format. A format has a `Book`, which lists its sheets, and a `Parser`, which puts a sheet's
// cells into a `Grid`. All that is made of them is the same for every format, and begins in sheet_source.h.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/budget.h"
#include "base/hints.h"
#include "base/limits.h"
#include "base/parts.h"
#include "formats/sheet/grid.h"
#include "formats/sheet/number_format.h"
#include "formats/sheet/range.h"
#include "formats/sheet/serial.h"
#include "pipeline/status.h"

namespace rowtree::sheet {

struct Sheet {
  std::string name;
  bool is_hidden = false;
  /// It has no cells.
  bool is_chart = false;
  /// Of a sheet that rowtree wrote: its table's name, if the sheet could not have that.
  std::string table;
  /// It holds further rows of the sheet before it, under the same header.
  bool continues = false;
};

/// An Excel table, or a defined name.
struct NamedRange {
  std::string name;
  std::size_t sheet = 0;
  Range range;
  bool has_totals_row = false;
};

class Parser {
 public:
  Parser() = default;
  Parser(const Parser&) = delete;
  Parser& operator=(const Parser&) = delete;
  virtual ~Parser() = default;

  /// Gives `row` when the grid holds the next row that has a value, or else `need_input` or `end`.
  virtual Status next() = 0;
  /// For a format that says after its rows which cells are merged or hidden: tells the grid of that now, which may
  /// take as long as unpacking the sheet. Gives `need_input` or `end`.
  virtual Status look_ahead() { return Status::end; }
};

class Book {
 public:
  Book(Parts& parts, const Limits& limits, Budget& budget);
  Book(const Book&) = delete;
  Book& operator=(const Book&) = delete;
  virtual ~Book() = default;

  /// Each of these two gives `need_input` until it gives `end`, and from then on costs nothing.
  virtual Status open() = 0;
  /// For a format that keeps some of `ranges` with their sheet.
  virtual Status list_ranges(std::size_t /*sheet*/) { return Status::end; }
  /// Several sheets may be read at once. The parser must not outlive the book or the grid.
  virtual std::unique_ptr<Parser> read(std::size_t sheet, Grid& grid) = 0;

  [[nodiscard]] const Limits& limits() const { return *limits_; }
  [[nodiscard]] Budget& budget() const { return *budget_; }
  /// Letter case and percent signs make no difference in a path.
  [[nodiscard]] bool has_part(std::string_view path) const;
  /// Fails if there is none. An empty path is the only part of a format that is no zip.
  [[nodiscard]] std::unique_ptr<Part> open_part(std::string_view path, bool is_binary = false) const;
  /// Of the first sheet of exactly that name.
  std::optional<std::size_t> number_of_sheet(std::string_view name);
  /// Counts one more item of a list against the budget.
  void hold(std::size_t text_bytes);

  std::vector<Sheet> sheets;
  std::vector<NamedRange> ranges;
  Formats formats;
  DateSystem date_system = DateSystem::from_1900;
  /// Its writer may have computed no formula, and left that to the program that opens it.
  bool awaits_calculation = false;

 private:
  Parts* parts_;
  const Limits* limits_;
  Budget* budget_;
  Lease lease_;
  NameMap part_numbers_;
  /// Of the first `sheets_numbered_`.
  NameMap sheet_numbers_;
  std::uint32_t sheets_numbered_ = 0;
};

[[noreturn]] ROWTREE_COLD void fail_damaged(Pieces how);

}  // namespace rowtree::sheet
