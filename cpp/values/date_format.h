// The patterns of `dateFormat`.
#pragma once

#include <cstddef>
#include <string_view>

#include "base/text.h"

namespace rowtree::table {

/// Calls `visit(letter, count)` for each run of a pattern's letters, and `visit(byte, 0)` for each literal byte,
/// until it returns false. `dd/mm/yyyy` and `DD/MM/YYYY` are taken as they are meant.
template <class Visit>
bool walk_pattern(std::string_view pattern, Visit visit) {
  bool is_quoted = false;
  bool follows_hour = false;
  for (std::size_t at = 0; at < pattern.size();) {
    char symbol = pattern[at++];
    std::size_t count = 0;
    if (symbol == '\'') {
      is_quoted = !is_quoted;
      continue;
    }
    if (!is_quoted && is_letter(symbol) && symbol != 'T') {
      for (count = 1; at < pattern.size() && pattern[at] == symbol; ++at) ++count;
      if (symbol == 'm' || symbol == 'M') symbol = follows_hour ? 'm' : 'M';
      if (symbol != 'M' && symbol != 'S') symbol = to_lower(symbol);
      follows_hour = symbol == 'h';
    }
    if (!visit(symbol, count)) return false;
  }
  return true;
}

/// Fails unless `date_format` is a pattern with one year, one month and one day.
void check_date_format(std::string_view date_format);

}  // namespace rowtree::table
