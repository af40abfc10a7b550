// The patterns of `dateFormat` and `TEXT`. What is a pattern in Excel means the same here, or is refused.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>

namespace rowtree::table {

/// Reads a pattern part by part.
class PatternParts {
 public:
  explicit PatternParts(std::string_view pattern) : rest_(pattern) {}

  /// False at the end. Otherwise `symbol` is one of `yMdehmsSaz` with the `count` of its letters, or a literal byte
  /// with the count 0, or `kUnknown`.
  bool next(char& symbol, std::size_t& count);

  static constexpr char kUnknown = '?';

 private:
  char take_letters(char letter, std::size_t& count);

  std::string_view rest_;
  /// The quote that is open, or 0.
  char quote_ = 0;
  char last_symbol_ = 0;
};

/// Calls `visit(symbol, count)` for each part, until it returns false.
template <class Visit>
bool walk_pattern(std::string_view pattern, Visit visit) {
  char symbol = 0;
  std::size_t count = 0;
  for (PatternParts parts(pattern); parts.next(symbol, count);) {
    if (!visit(symbol, count)) return false;
  }
  return true;
}

/// The symbols of a pattern's parts, without its literals. Empty if one is unknown.
std::string parts_of_pattern(std::string_view pattern);

/// The earliest year that `yy` stands for: the one in `yy[1930]`, or else 1969, as in POSIX.
int first_short_year(std::string_view pattern);

/// Whether both patterns give day and month as numbers before the year, and in opposite orders.
bool have_opposite_orders(std::string_view pattern, std::string_view other);

/// Fails unless `date_format` is a pattern with one year, one month and one day.
void check_date_format(std::string_view date_format);

}  // namespace rowtree::table
