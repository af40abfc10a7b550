#include "values/date_format.h"

#include <algorithm>
#include <string>

#include "base/error.h"

namespace rowtree::table {

void check_date_format(std::string_view date_format) {
  std::string parts;
  const bool is_known = walk_pattern(date_format, [&](char symbol, std::size_t count) {
    if (count > 0) parts += symbol;
    return count == 0 || std::string_view("yMdehmsSaxz").contains(symbol);
  });
  const auto has_one = [&](char symbol) { return std::ranges::count(parts, symbol) == 1; };
  if (is_known && has_one('y') && has_one('M') && has_one('d')) return;
  fail_option(
      "dateFormat",
      {excerpt(date_format),
       " is not a pattern with one year, month and day, such as dd/MM/yyyy; other letters go in single quotes"});
}

}  // namespace rowtree::table
