// Speed: warm
#include "formats/xls/sheet_parser.h"

#include <algorithm>
#include <array>
#include <bit>
#include <cstdio>

#include "base/error.h"

namespace rowtree::xls {
namespace {

using Kind = sheet::StoredCell::Kind;

constexpr std::size_t kMostRows = 65'536;

/// An integer or the upper bits of a double, perhaps times 100 ([MS-XLS] 2.5.217).
double unpacked(std::uint32_t packed) {
  const std::int32_t whole = static_cast<std::int32_t>(packed & ~3U) / 4;
  const double number = (packed & 2U) != 0 ? whole : std::bit_cast<double>(std::uint64_t{packed & ~3U} << 32U);
  return (packed & 1U) != 0 ? number / 100 : number;
}

std::string_view error_text(unsigned code) {
  constexpr std::array<std::pair<unsigned, std::string_view>, 6> kErrors{
      {{0x00, "#NULL!"}, {0x07, "#DIV/0!"}, {0x0F, "#VALUE!"}, {0x17, "#REF!"}, {0x1D, "#NAME?"}, {0x24, "#NUM!"}}};
  for (const auto& [its_code, text] : kErrors) {
    if (its_code == code) return text;
  }
  return "#N/A";
}

/// Whether the tokens that follow ([MS-XLS] 2.5.198) are a `SUM` or `SUBTOTAL` of cells above that one in its column.
bool sums_rows_above(Record tokens, std::uint16_t row, std::uint16_t column) {
  enum Token : std::uint8_t {
    kAdd = 0x03,
    kUnion = 0x10,
    kBrackets = 0x15,
    kAttribute = 0x19,
    kInteger = 0x1E,
    kFunction = 0x22,
    kCell = 0x24,
    kArea = 0x25,
    kMemory = 0x26,
    kMemoryFunction = 0x29,
    kNearCell = 0x2C,
    kNearArea = 0x2D
  };
  constexpr unsigned kSumAttribute = 0x10;
  constexpr unsigned kSum = 4;
  constexpr unsigned kSubtotal = 344;
  constexpr unsigned kRelativeColumn = 0x4000;
  constexpr unsigned kRelativeRow = 0x8000;
  const std::size_t size = tokens.word();
  if (size > tokens.bytes_left()) return false;
  const std::size_t bytes_after = tokens.bytes_left() - size;
  bool has_cells = false;
  bool ends_in_sum = false;
  while (tokens.bytes_left() > bytes_after) {
    // From 0x20 on, two bits say whether a value or a reference is wanted.
    const unsigned stored = tokens.byte();
    const unsigned token = stored < 0x20 ? stored : (stored & 0x1FU) | 0x20U;
    ends_in_sum = false;
    if (token == kAttribute) {
      ends_in_sum = tokens.byte() == kSumAttribute;
      tokens.skip(2);
    } else if (token == kFunction) {
      tokens.skip(1);
      const unsigned function = tokens.word();
      ends_in_sum = function == kSum || function == kSubtotal;
      if (!ends_in_sum) return false;
    } else if (token == kMemory || token == kMemoryFunction || (token == kInteger && !has_cells)) {
      tokens.skip(token == kMemory ? 6 : 2);
    } else if (token == kCell || token == kArea || token == kNearCell || token == kNearArea) {
      const bool is_area = token == kArea || token == kNearArea;
      const std::array<std::uint16_t, 2> rows{tokens.word(), is_area ? tokens.word() : std::uint16_t{0}};
      for (std::size_t corner = 0; corner < (is_area ? 2U : 1U); ++corner) {
        // In a shared formula, a relative row or column is a distance.
        const unsigned its_column = tokens.word();
        const unsigned relative = token >= kNearCell ? its_column : 0;
        const auto to_row = static_cast<std::uint16_t>(rows[corner] + ((relative & kRelativeRow) != 0 ? row : 0));
        const auto to_column = static_cast<std::uint8_t>(its_column + ((relative & kRelativeColumn) != 0 ? column : 0));
        if (to_row >= row || to_column != column) return false;
      }
      has_cells = true;
    } else if (token != kAdd && token != kUnion && token != kBrackets) {
      return false;
    }
  }
  return has_cells && ends_in_sum;
}

}  // namespace

SheetParser::SheetParser(const sheet::Book& book, std::string_view stream, Record beginning,
                         const sheet::Strings& strings, sheet::Grid& grid)
    : book_(&book), stream_(stream), strings_(&strings), grid_(&grid), hidden_rows_(kMostRows), lease_(book.budget()) {
  if (beginning.type() != Type::beginning_of_file)
    sheet::fail_damaged({"the sheet ", excerpt(grid.sheet()), " is not where the workbook says"});
  // A chart on the sheet is a substream inside it.
  Record record = beginning;
  for (std::size_t depth = 1; depth > 0;) {
    record = record.following();
    if (record.type() == Type::beginning_of_file) ++depth;
    if (record.type() == Type::end_of_file) --depth;
    if (depth == 1) index(record);
  }
  std::ranges::sort(cells_);
}

void SheetParser::index(Record record) {
  switch (record.type()) {
    case Type::row: {
      constexpr unsigned kHasNoHeight = 0x20;
      const std::size_t row = record.word();
      record.skip(10);
      hidden_rows_[row] = (record.byte() & kHasNoHeight) != 0;
      break;
    }
    case Type::columns: {
      const std::size_t first = record.word();
      const std::size_t last = record.word();
      const bool has_no_width = record.word() == 0;
      record.skip(2);
      if (((record.byte() & 1U) != 0 || has_no_width) && last >= first) grid_->hide_columns(first, last - first + 1);
      break;
    }
    case Type::merged_cells:
      for (std::size_t count = record.word(); count > 0; --count) {
        const sheet::Range range = read_area(record);
        if (range.first_line <= range.last_line && range.first_column <= range.last_column) grid_->merge(range);
      }
      break;
    case Type::formula:
    case Type::packed_numbers:
    case Type::rich_label:
    case Type::shared_label:
    case Type::number:
    case Type::label:
    case Type::boolean_or_error:
    case Type::packed_number:
      if (!lease_.resize(2 * (cells_.size() + 1) * sizeof cells_.front())) lease_.refuse({}, {"the sheet's cells"});
      cells_.emplace_back(record.word(), static_cast<std::uint32_t>(record.offset()));
      break;
    default:
      break;
  }
}

Status SheetParser::next() {
  while (next_ < cells_.size()) {
    const std::uint32_t row = cells_[next_].first;
    grid_->begin_row(row + 1, hidden_rows_[row]);
    for (; next_ < cells_.size() && cells_[next_].first == row; ++next_)
      read_cells(Record(stream_, cells_[next_].second));
    if (grid_->row().filled > 0) return Status::row;
  }
  return Status::end;
}

void SheetParser::read_cells(Record record) {
  constexpr std::size_t kPackedCellBytes = 6;
  const Type type = record.type();
  Buffer& text = grid_->text();
  record.skip(2);
  std::size_t column = record.word();
  do {
    sheet::StoredCell cell{.has_value = true, .format = book_->formats.of_style(record.word()), .column = column++};
    const std::size_t start = text.size();
    if (type == Type::number) {
      append_number(std::bit_cast<double>(record.quad_word()));
    } else if (type == Type::packed_number || type == Type::packed_numbers) {
      append_number(unpacked(record.double_word()));
    } else if (type == Type::formula) {
      read_formula(record, cell);
    } else if (type == Type::boolean_or_error) {
      const unsigned value = record.byte();
      append_boolean_or_error(value, record.byte() != 0, cell);
    } else if (type == Type::shared_label) {
      cell.kind = Kind::string;
      const std::uint32_t index = record.double_word();
      if (index >= strings_->size())
        grid_->fail_damaged(cell.column, {"refers to the shared string ", index, ", which is missing"});
      grid_->append((*strings_)[index], cell.column);
    } else {
      cell.kind = Kind::string;
      record.append_text(record.word(), text);
    }
    // Some programs write a cell again to change it.
    grid_->erase(cell.column);
    grid_->put(cell, start);
  } while (type == Type::packed_numbers && record.bytes_left() >= kPackedCellBytes);
}

void SheetParser::read_formula(Record record, sheet::StoredCell& cell) {
  enum Result : std::uint8_t { kText, kBoolean, kError };
  constexpr unsigned kSharedFormulaToken = 0x01;
  const std::uint64_t result = record.quad_word();
  const auto row = static_cast<std::uint16_t>(grid_->row().line - 1);
  const auto column = static_cast<std::uint16_t>(cell.column);
  record.skip(6);
  cell.has_formula = true;
  cell.is_total = sums_rows_above(record, row, column);

  Record next = record.following();
  if (record.word() >= 5 && record.byte() == kSharedFormulaToken) {
    const std::uint32_t first_cell = record.double_word();
    if (Record shared = next; shared.type() == Type::shared_formula) {
      shared.skip(8);
      shared_totals_[first_cell] = sums_rows_above(shared, row, column);
    }
    const auto found = shared_totals_.find(first_cell);
    cell.is_total = found != shared_totals_.end() && found->second;
  }

  // A result that is no number has the bits of a NaN.
  const unsigned kind = result & 0xFFU;
  if (result >> 48U != 0xFFFF) return append_number(std::bit_cast<double>(result));
  if (kind == kBoolean || kind == kError) return append_boolean_or_error(result >> 16U & 0xFFU, kind == kError, cell);
  cell.kind = Kind::string;
  if (kind != kText) return;
  while (next.type() == Type::shared_formula || next.type() == Type::array_formula || next.type() == Type::data_table ||
         next.type() == Type::continuation)
    next = next.following();
  cell.has_value = next.type() == Type::formula_text;
  if (cell.has_value) next.append_text(next.word(), grid_->text());
}

/// With 17 digits, as an xlsx workbook stores it.
void SheetParser::append_number(double number) {
  constexpr std::size_t kLongest = 32;
  char* const to = grid_->text().reserve(kLongest);
  grid_->text().commit(to + std::snprintf(to, kLongest, "%.17g", number));
}

void SheetParser::append_boolean_or_error(unsigned value, bool is_error, sheet::StoredCell& cell) {
  cell.kind = is_error ? Kind::error : Kind::boolean;
  const std::string_view truth = value != 0 ? "1" : "0";
  grid_->text().append(is_error ? error_text(value) : truth);
}

}  // namespace rowtree::xls
