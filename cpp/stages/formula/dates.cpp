// Speed: warm
#include <algorithm>
#include <array>
#include <cstdlib>

#include "base/hints.h"
#include "base/text.h"
#include "stages/formula/operations.h"
#include "values/clock.h"
#include "values/date_format.h"
#include "values/moment_format.h"

namespace rowtree::formula {
namespace {

using table::kDaySeconds;
using table::Moment;

const Moment& dated(const Datum& value) {
  if (!value.moment.has_date) refuse({"a time of day has no date"});
  return value.moment;
}

/// Offsets count only if both have one.
std::int64_t seconds_between(const Moment& left, const Moment& right) {
  if (left.has_date != right.has_date) refuse({"a time of day cannot be compared with a date"});
  const bool has_zones = left.offset_minutes && right.offset_minutes;
  return table::clock_seconds(left) - table::clock_seconds(right) -
         (has_zones ? (*left.offset_minutes - *right.offset_minutes) * 60 : 0);
}

}  // namespace

int compare(const Moment& left, const Moment& right) {
  if (const std::int64_t seconds = seconds_between(left, right); seconds != 0) return seconds < 0 ? -1 : 1;
  return without_trailing_zeros(left.fraction).compare(without_trailing_zeros(right.fraction));
}

const Datum* add_days(Term& term) {
  constexpr std::int64_t kBeyondAnyYear = 4'000'000;
  const Datum* date = term.operand(0);
  const Datum* days = term.operand(1);
  if (date == nullptr || days == nullptr) return nullptr;
  Moment& moment = term.datum.moment = dated(*date);
  const std::int64_t count = std::clamp(whole_number(days->number), -kBeyondAnyYear, kBeyondAnyYear);
  if (!table::set_clock(moment, table::clock_seconds(moment) + count * term.variant * kDaySeconds)) {
    refuse({"the date falls outside the years 1 to 9999"});
  }
  return &term.datum;
}

/// Unlike a spreadsheet, it does not carry a 13th month or a 30th of February over.
const Datum* make_date(Term& term) {
  std::array<int, 3> parts{};
  for (std::size_t at = 0; at < parts.size(); ++at) {
    const Datum* part = term.operand(at);
    if (part == nullptr) return nullptr;
    parts[at] = static_cast<int>(std::clamp<std::int64_t>(whole_number(part->number), 0, 10'000));
  }
  const auto [year, month, day] = parts;
  // A spreadsheet adds 1900 to such a year, and its writer more likely means 2000.
  if (year < 1000) refuse({"DATE takes a year of four digits, not ", year});
  Moment& moment = term.datum.moment = {.has_date = true, .year = year, .month = std::clamp(month, 1, 12), .day = day};
  if (!table::set_clock(moment, table::clock_seconds(moment)) || moment.month != month || moment.day != day) {
    refuse({"day ", day, " of month ", month, " in ", year, " is not a date"});
  }
  return &term.datum;
}

const Datum* days_between(Term& term) {
  const Datum* left = term.operand(0);
  const Datum* right = term.operand(1);
  if (left == nullptr || right == nullptr) return nullptr;
  term.give_integer(seconds_between(left->moment, right->moment));
  take_quotient(term.datum.number, kDaySeconds);
  return &term.datum;
}

const Datum* part_of_date(Term& term) {
  const Datum* date = term.operand(0);
  if (date == nullptr) return nullptr;
  const Moment& moment = dated(*date);
  return term.give_integer(term.variant == 'y' ? moment.year : term.variant == 'M' ? moment.month : moment.day);
}

/// The truth of its result says whether hours run to 12.
ROWTREE_COLD const Datum* date_pattern(Term& term) {
  const std::string_view pattern = term.text_operand(0);
  const std::string parts = table::parts_of_pattern(pattern);
  if (parts.empty()) {
    refuse({excerpt(pattern),
            " is not a pattern for a date, such as dd/MM/yyyy; other letters go in single quotes, "
            "and ROUND gives a number its decimals"});
  }
  term.give_truth(parts.contains('a'));
  return term.give_text(pattern);
}

const Datum* format_moment(Term& term) {
  const Datum* value = term.operand(0);
  const Datum* pattern = term.operand(1);
  if (value == nullptr) return term.give_text({});
  Buffer& out = term.buffer;
  out.clear();
  if (!table::append_formatted(out, value->moment, pattern->text, pattern->truth)) dated(*value);
  term.count_text(out.size());
  return term.give_text(out.view());
}

}  // namespace rowtree::formula
