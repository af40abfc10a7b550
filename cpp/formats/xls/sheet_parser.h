// A worksheet's substream. Its cells need not be in order, and its merges come last, so it is indexed first.
#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <string_view>
#include <utility>
#include <vector>

#include "base/budget.h"
#include "formats/sheet/book.h"
#include "formats/sheet/strings.h"
#include "formats/xls/records.h"

namespace rowtree::xls {

class SheetParser final : public sheet::Parser {
 public:
  /// `beginning` is the substream's first record.
  SheetParser(const sheet::Book& book, std::string_view stream, Record beginning, const sheet::Strings& strings,
              sheet::Grid& grid);

  Status next() override;

 private:
  void index(Record record);
  void read_cells(Record record);
  void read_formula(Record record, sheet::StoredCell& cell);
  void append_number(double number);
  void append_boolean_or_error(unsigned value, bool is_error, sheet::StoredCell& cell);

  const sheet::Book* book_;
  std::string_view stream_;
  const sheet::Strings* strings_;
  sheet::Grid* grid_;
  /// The row, from 0, and the offset of each record of cells, in ascending order.
  std::vector<std::pair<std::uint32_t, std::uint32_t>> cells_;
  std::size_t next_ = 0;
  std::vector<bool> hidden_rows_;
  /// By the row and column of its first cell, whether a shared formula sums the rows above.
  std::map<std::uint32_t, bool> shared_totals_;
  Lease lease_;
};

}  // namespace rowtree::xls
