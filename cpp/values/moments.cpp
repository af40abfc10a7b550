// Speed: warm
#include "values/moments.h"

#include <algorithm>
#include <array>
#include <chrono>
#include <utility>

#include "base/text.h"
#include "values/date_format.h"

namespace rowtree::table {
namespace {

/// One attempt to read a text. Each `take_…` says whether the text has that shape; `is_real` checks the numbers.
class Attempt {
 public:
  explicit Attempt(std::string_view text) : rest_(text) {}

  Moment moment;

  bool take_whole_time() { return take_time() && rest_.empty(); }

  /// A date by `pattern`, and then any time and zone that the pattern leaves out.
  bool take_whole_date(std::string_view pattern) {
    const bool names_month = pattern.contains("MMM") || pattern.contains("mmm");
    pattern_ = pattern;
    bool follows_separator = false;
    const auto take_symbol = [&](char symbol, std::size_t count) {
      const bool is_separator = count == 0 && std::string_view("/.-, ").contains(symbol);
      const bool is_taken = std::exchange(follows_separator, is_separator) && symbol == ' ';
      if (is_separator) return is_taken || take_separator(symbol, names_month);
      return count == 0 ? take(symbol) : take_part(symbol, count);
    };
    return walk_pattern(pattern, take_symbol) && take_after_date();
  }

  /// The usual case, without a pattern to walk.
  bool take_whole_iso_date() {
    return take_number(moment.year, 4, 4) && take('-') && take_number(moment.month, 2, 2) && take('-') &&
           take_number(moment.day, 2, 2) && take_after_date();
  }

  [[nodiscard]] bool is_real() const {
    const std::chrono::year_month_day date(std::chrono::year(moment.year),
                                           std::chrono::month(static_cast<unsigned>(moment.month)),
                                           std::chrono::day(static_cast<unsigned>(moment.day)));
    const bool is_real_time = moment.hour < 24 && moment.minute < 60 && moment.second < 60;
    return is_real_time && (!moment.has_date || (moment.year > 0 && date.ok()));
  }

 private:
  bool take(char byte) {
    if (!rest_.starts_with(byte)) return false;
    rest_.remove_prefix(1);
    return true;
  }

  bool take_spaces() {
    const std::size_t size = rest_.size();
    while (const std::size_t length = space_length(rest_)) rest_.remove_prefix(length);
    return rest_.size() < size;
  }

  bool take_number(int& number, std::size_t fewest, std::size_t most) {
    std::size_t count = 0;
    for (number = 0; count < most && count < rest_.size() && is_digit(rest_[count]); ++count) {
      number = number * 10 + (rest_[count] - '0');
    }
    rest_.remove_prefix(count);
    return count >= fewest;
  }

  /// Takes the letters that come next if they are one of `words`, and gives its place, else -1.
  int take_word(std::string_view words) {
    std::size_t count = 0;
    while (count < rest_.size() && is_letter(rest_[count])) ++count;
    const int place = count == 0 ? -1 : find_word(words, {rest_.data(), count});
    if (place >= 0) rest_.remove_prefix(count);
    return place;
  }

  /// `/`, `.` and `-` stand for each other; beside a month's name, so do a comma and a space.
  bool take_separator(char expected, bool names_month) {
    const bool is_marked = take(expected) || take('/') || take('.') || take('-') || (names_month && take(','));
    return (take_spaces() && (names_month || expected == ' ')) || is_marked;
  }

  bool take_month_name() {
    const int place = take_word(
        "jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec|january|february|march|april|may|june|july|august|september|"
        "october|november|december|||||||||sept|");
    moment.month = place % 12 + 1;
    return place >= 0;
  }

  bool take_year(std::size_t count) {
    if (count != 2) return take_number(moment.year, 4, 4);
    if (!take_number(moment.year, 2, 2)) return false;
    const int first = first_short_year(pattern_);
    moment.year = first + (moment.year + 100 - first % 100) % 100;
    return true;
  }

  bool take_fraction() {
    moment.fraction = rest_.substr(0, rest_.find_first_not_of("0123456789"));
    rest_.remove_prefix(moment.fraction.size());
    return !moment.fraction.empty();
  }

  /// In a pattern without separators, such as `yyyyMMdd`, a number has all its digits.
  bool take_short_number(int& number) {
    const bool follows_digit = std::exchange(is_compact_, false);
    const std::size_t size = rest_.size();
    if (!take_number(number, follows_digit ? 2 : 1, 2)) return false;
    is_compact_ = size - rest_.size() == 2 && !rest_.empty() && is_digit(rest_.front());
    return true;
  }

  bool take_part(char symbol, std::size_t count) {
    switch (symbol) {
      case 'y':
        is_compact_ = false;
        return take_year(count);
      case 'M':
        return count >= 3 ? take_month_name() : take_short_number(moment.month);
      case 'd':
        if (!take_short_number(moment.day)) return false;
        take_word("st|nd|rd|th|");
        return true;
      case 'e':
        return take_word("mon|tue|wed|thu|fri|sat|sun|monday|tuesday|wednesday|thursday|friday|saturday|sunday|") >= 0;
      case 'h':
        moment.has_time = true;
        return take_short_number(moment.hour);
      case 'm':
        return take_number(moment.minute, 2, 2);
      case 's':
        return take_number(moment.second, 2, 2);
      case 'S':
        return take_fraction();
      case 'a':
        return take_half_day();
      default:
        return take_zone();
    }
  }

  bool take_half_day() {
    if (moment.hour < 1 || moment.hour > 12) return false;
    int half = take_word("am|pm|");
    if (half < 0) {
      half = find_word("a.m.|p.m.|", rest_.substr(0, 4));
      if (half < 0) return false;
      rest_.remove_prefix(4);
    }
    moment.hour = moment.hour % 12 + half * 12;
    return true;
  }

  bool take_zone() {
    constexpr int kLargestOffset = 14 * 60;
    if (take_word("z|utc|gmt|") >= 0) moment.offset_minutes = 0;
    const bool is_west = take('-');
    if (!is_west && !take('+')) return moment.offset_minutes.has_value();
    int hours = 0;
    int minutes = 0;
    if (!take_number(hours, 2, 2)) return false;
    // Without its colon, a date's zone could be any further number: 2026-01-05-01.
    const bool has_colon = take(':');
    if (!has_colon && !moment.has_time) return false;
    if ((has_colon || !rest_.empty()) && !take_number(minutes, 2, 2)) return false;
    moment.offset_minutes = (is_west ? -1 : 1) * (hours * 60 + minutes);
    return minutes < 60 && hours * 60 + minutes <= kLargestOffset;
  }

  bool take_time() {
    moment.has_time = true;
    if (!take_number(moment.hour, 1, 2) || !take(':') || !take_number(moment.minute, 2, 2)) return false;
    if (take(':')) {
      if (!take_number(moment.second, 2, 2)) return false;
      if ((take('.') || take(',')) && !take_fraction()) return false;
    }
    if (rest_.empty()) return true;
    take_spaces();
    if (take_half_day()) take_spaces();
    // "09:00-12:00" is a span of time far more often than a time in a zone.
    if (!moment.has_date && rest_.starts_with('-') && rest_.data() - start_ <= 6) return false;
    return rest_.empty() || take_zone();
  }

  bool take_after_date() {
    moment.has_date = true;
    if (rest_.empty()) return true;
    if (moment.has_time) return false;
    const bool has_comma = take(',');
    const bool has_time = take_spaces() || (!has_comma && (take('T') || take('t')));
    return (has_time ? take_time() : !has_comma && take_zone()) && rest_.empty();
  }

  std::string_view rest_;
  std::string_view pattern_;
  const char* start_ = rest_.data();
  bool is_compact_ = false;
};

/// What `text` is by `pattern`, if it has that shape.
std::optional<Fit> read_by(std::string_view pattern, std::string_view text, Moment& moment) {
  Attempt attempt(text);
  if (!attempt.take_whole_date(pattern)) return {};
  moment = attempt.moment;
  return attempt.is_real() ? Fit::exact : Fit::wrong;
}

/// A date in numbers whose order nothing has settled.
Fit read_unsettled(std::string_view text, Moment& moment) {
  Moment month_first;
  const bool is_day_first = read_by(kDayFirst, text, moment) == Fit::exact;
  if (read_by(kMonthFirst, text, month_first) == Fit::exact) {
    if (is_day_first && moment.day != moment.month) return Fit::ambiguous;
    moment = month_first;
    return Fit::exact;
  }
  if (is_day_first) return Fit::exact;
  // 1.2.10 is a version, not a date.
  if (text.size() < sizeof "1.10.10" && text.contains('.')) return Fit::wrong;
  for (const std::string_view pattern : {"d/M/yy", "M/d/yy", "d/MMM/yy", "MMM/d/yy"}) {
    if (read_by(pattern, text, moment) == Fit::exact) return Fit::ambiguous;
  }
  return Fit::wrong;
}

/// A quick look that spares names and codes a try of every pattern.
bool may_be_date(std::string_view text) {
  if (text.size() < sizeof "1/1/1") return false;
  return is_digit(text[0]) || find_word("jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec|mon|tue|wed|thu|fri|sat|sun|",
                                        text.substr(0, 3)) >= 0;
}

void put_two(char*& to, char before, int number) {
  if (before != 0) *to++ = before;
  *to++ = static_cast<char>('0' + number / 10);
  *to++ = static_cast<char>('0' + number % 10);
}

}  // namespace

bool is_plain_date(std::string_view text) {
  constexpr std::array kDays{31, 28, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31};
  if (text.size() != sizeof "2026-03-01" - 1 || text[4] != '-' || text[7] != '-') return false;
  const auto pair_at = [&](std::size_t at) {
    return is_digit(text[at]) && is_digit(text[at + 1]) ? (text[at] - '0') * 10 + (text[at + 1] - '0') : -1;
  };
  const int month = pair_at(5);
  const int day = pair_at(8);
  return pair_at(0) > 0 && pair_at(2) >= 0 && month > 0 && month <= 12 && day > 0 &&
         day <= kDays[static_cast<std::size_t>(month - 1)];
}

Fit read_moment(std::string_view text, std::string_view date_format, Moment& moment) {
  if (!date_format.empty()) {
    if (const std::optional<Fit> fit = read_by(date_format, text, moment)) return *fit;
    // One pattern serves a file's dates and its dateTimes, with or without seconds.
    const std::size_t hour = date_format.find_first_of("Hh");
    if (hour != std::string_view::npos && date_format.find_first_of("dDyY", hour) == std::string_view::npos) {
      const std::string_view date_part = date_format.substr(0, date_format.find_last_of("dDMmyY]", hour) + 1);
      if (const std::optional<Fit> fit = read_by(date_part, text, moment)) return *fit;
    }
  }
  const bool is_time = text.size() > 2 && (text[1] == ':' || text[2] == ':');
  if (Attempt attempt(text); is_time ? attempt.take_whole_time() : attempt.take_whole_iso_date()) {
    moment = attempt.moment;
    return attempt.is_real() ? Fit::exact : Fit::wrong;
  }
  if (is_time || !may_be_date(text)) return Fit::wrong;
  for (const std::string_view pattern :
       {"yyyy/M/d", "d/MMM/yyyy", "MMM/d/yyyy", "yyyy/MMM/d", "E/d/MMM/yyyy", "E/MMM/d/yyyy", "yyyy年M月d日"}) {
    if (const std::optional<Fit> fit = read_by(pattern, text, moment)) return *fit;
  }
  return date_format.empty() ? read_unsettled(text, moment) : Fit::wrong;
}

Fit read_spelled_moment(std::string_view text, const Spelling& spelling, Moment& moment) {
  const std::optional<std::string> english =
      spelling.month_names ? spelling.month_names->to_english(text) : std::nullopt;
  const Fit fit = english ? read_moment(*english, spelling.date_format, moment) : Fit::wrong;
  if (fit == Fit::wrong) return read_moment(text, spelling.date_format, moment);
  moment.fraction = text.substr(text.rfind(moment.fraction), moment.fraction.size());
  return fit;
}

void append_moment(Buffer& out, const Moment& moment) {
  char* to = out.reserve(sizeof "2026-03-01T14:05:00.+01:00" + moment.fraction.size());
  if (moment.has_date) {
    put_two(to, 0, moment.year / 100);
    put_two(to, 0, moment.year % 100);
    put_two(to, '-', moment.month);
    put_two(to, '-', moment.day);
  }
  if (moment.has_time) {
    put_two(to, moment.has_date ? 'T' : '\0', moment.hour);
    put_two(to, ':', moment.minute);
    put_two(to, ':', moment.second);
    if (!moment.fraction.empty()) *to++ = '.';
    to = std::ranges::copy(moment.fraction, to).out;
  }
  if (moment.offset_minutes == 0) {
    *to++ = 'Z';
  } else if (moment.offset_minutes) {
    const int minutes = std::max(*moment.offset_minutes, -*moment.offset_minutes);
    put_two(to, *moment.offset_minutes < 0 ? '-' : '+', minutes / 60);
    put_two(to, ':', minutes % 60);
  }
  out.commit(to);
}

}  // namespace rowtree::table
