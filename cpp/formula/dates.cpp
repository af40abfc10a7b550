// Speed: warm
#include <algorithm>
#include <cstdlib>

#include "base/text.h"
#include "formula/operations.h"
#include "table/clock.h"
#include "table/date_format.h"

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

void append_padded(Buffer& out, int number, std::size_t digits) {
  digits = std::max<std::size_t>(digits, number > 9 ? 2 : 1);
  char* const start = out.reserve(digits);
  out.commit(start + digits);
  for (; digits > 0; number /= 10) start[--digits] = static_cast<char>('0' + number % 10);
}

/// Whole if the pattern has four letters.
void append_name(Buffer& out, std::string_view names, std::int64_t place, std::size_t count) {
  for (; place > 0; --place) take_word(names);
  out.append(take_word(names).substr(0, count > 3 ? std::string_view::npos : 3));
}

[[gnu::noinline]] void append_rare_part(Buffer& out, const Moment& moment, char symbol, std::size_t count) {
  if (symbol == 'M') {
    append_name(out, "January February March April May June July August September October November December",
                moment.month - 1, count);
  } else if (symbol == 'e') {
    // Counted from a Monday before the year 1, so that nothing is negative.
    constexpr std::int64_t kMonday = std::int64_t{719'162} * kDaySeconds;
    append_name(out, "Monday Tuesday Wednesday Thursday Friday Saturday Sunday",
                (table::clock_seconds(moment) + kMonday) / kDaySeconds % 7, count);
  } else if (symbol == 'S') {
    for (std::size_t at = 0; at < count; ++at) out.push(at < moment.fraction.size() ? moment.fraction[at] : '0');
  } else if (symbol == 'a') {
    out.append(moment.hour < 12 ? "AM" : "PM");
  } else if (const int minutes = moment.offset_minutes.value_or(0); minutes != 0) {
    out.push(minutes < 0 ? '-' : '+');
    append_padded(out, std::abs(minutes) / 60, 2);
    out.push(':');
    append_padded(out, std::abs(minutes) % 60, 2);
  } else if (moment.offset_minutes) {
    out.push('Z');
  }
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
[[gnu::cold]] const Datum* date_pattern(Term& term) {
  const std::string_view pattern = term.text_operand(0);
  std::string parts;
  table::walk_pattern(pattern, [&](char symbol, std::size_t count) {
    if (count > 0) parts += symbol;
    return true;
  });
  if (parts.empty() || parts.find_first_not_of("yMdehmsSaxz") != std::string::npos) {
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
  const Moment& moment = value->moment;
  Buffer& out = term.buffer;
  out.clear();
  table::walk_pattern(pattern->text, [&](char symbol, std::size_t count) {
    if (count == 0) {
      out.push(symbol);
    } else if (symbol == 'y') {
      append_padded(out, dated(*value).year % (count == 2 ? 100 : 10'000), count == 2 ? 2 : 4);
    } else if (symbol == 'd' || (symbol == 'M' && count < 3)) {
      append_padded(out, symbol == 'd' ? dated(*value).day : dated(*value).month, std::min<std::size_t>(count, 2));
    } else if (symbol == 'h') {
      append_padded(out, pattern->truth ? (moment.hour + 11) % 12 + 1 : moment.hour, count);
    } else if (symbol == 'm' || symbol == 's') {
      append_padded(out, symbol == 'm' ? moment.minute : moment.second, count);
    } else {
      append_rare_part(out, symbol == 'M' || symbol == 'e' ? dated(*value) : moment, symbol, count);
    }
    return true;
  });
  term.count_text(out.size());
  return term.give_text(out.view());
}

}  // namespace rowtree::formula
