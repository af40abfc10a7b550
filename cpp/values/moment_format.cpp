// Speed: warm
#include "values/moment_format.h"

#include <algorithm>
#include <cstdlib>

#include "base/hints.h"
#include "base/text.h"
#include "values/clock.h"
#include "values/date_format.h"

namespace rowtree::table {
namespace {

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

ROWTREE_APART void append_rare_part(Buffer& out, const Moment& moment, char symbol, std::size_t count) {
  if (symbol == 'M') {
    append_name(out, "January February March April May June July August September October November December",
                moment.month - 1, count);
  } else if (symbol == 'e') {
    // Counted from a Monday before the year 1, so that nothing is negative.
    constexpr std::int64_t kMonday = std::int64_t{719'162} * kDaySeconds;
    append_name(out, "Monday Tuesday Wednesday Thursday Friday Saturday Sunday",
                (clock_seconds(moment) + kMonday) / kDaySeconds % 7, count);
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

bool pattern_has(std::string_view pattern, char letter) {
  return !walk_pattern(pattern, [letter](char symbol, std::size_t count) { return count == 0 || symbol != letter; });
}

bool append_formatted(Buffer& out, const Moment& moment, std::string_view pattern, bool has_half_days) {
  return walk_pattern(pattern, [&](char symbol, std::size_t count) {
    if (count == 0) {
      out.push(symbol);
    } else if (symbol == 'y') {
      append_padded(out, moment.year % (count == 2 ? 100 : 10'000), count == 2 ? 2 : 4);
    } else if (symbol == 'd' || (symbol == 'M' && count < 3)) {
      append_padded(out, symbol == 'd' ? moment.day : moment.month, std::min<std::size_t>(count, 2));
    } else if (symbol == 'h') {
      append_padded(out, has_half_days ? (moment.hour + 11) % 12 + 1 : moment.hour, count);
    } else if (symbol == 'm' || symbol == 's') {
      append_padded(out, symbol == 'm' ? moment.minute : moment.second, count);
    } else {
      append_rare_part(out, moment, symbol, count);
    }
    return moment.has_date || count == 0 || !std::string_view("yMde").contains(symbol);
  });
}

}  // namespace rowtree::table
