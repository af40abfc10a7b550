// How a column spells its values, and what can come of reading one.
#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <string_view>

#include "values/month_names.h"

namespace rowtree::table {

/// What is left open here is decided by each value alone; a value that could mean two things is `Fit::ambiguous`.
struct Spelling {
  /// '.', ',' or 0.
  char decimal_mark = 0;
  /// A pattern such as "dd/MM/yyyy", or empty. Dates that begin with the year or name the month are read either way.
  std::string date_format;
  /// Beside the English ones.
  std::shared_ptr<const MonthNames> month_names;
  /// It may stand beside a number, such as `%`.
  std::string_view unit;
  /// The first that was read beside a number. A column has only one, so any other is then refused.
  mutable std::string currency;
};

/// A decimal point, and dates that begin with the year.
const Spelling& canonical_spelling();

enum class Fit : std::uint8_t {
  exact,
  /// Read, but only because the type was asked for: `007` as a number, `yes` as a boolean, a date as a dateTime.
  loose,
  /// The decimal mark, the order of day and month, or the century is open.
  ambiguous,
  wrong,
};

constexpr bool is_read(Fit fit) { return fit <= Fit::loose; }

}  // namespace rowtree::table
