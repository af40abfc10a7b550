// Speed: warm
#include "values/profile.h"

#include <algorithm>
#include <bit>
#include <utility>

#include "base/hints.h"
#include "base/text.h"
#include "base/utf8.h"
#include "values/moments.h"
#include "values/null_words.h"
#include "values/numbers.h"
#include "values/units.h"

namespace rowtree::table {
namespace {

constexpr unsigned bit(Type type) { return 1U << std::to_underlying(type); }

constexpr std::size_t kLongestExample = 200;
constexpr unsigned kNumbers = bit(Type::integer) | bit(Type::decimal);
constexpr unsigned kMoments = bit(Type::date) | bit(Type::date_time) | bit(Type::time);

/// Whether a number such as 192.168.100.200 may be an IP address.
bool may_be_address(std::string_view text) {
  int points = 0;
  int part = 0;
  for (const char byte : text) {
    if (byte == '.') ++points;
    part = byte == '.' ? 0 : part * 10 + (byte - '0');
    if (byte != '.' && (!is_digit(byte) || part == 0 || part > 255)) return false;
  }
  return points == 3;
}

/// Whether a dateTime ends as "2026-03-13 09:00-12:00" does, which is more often a span of time than a zone.
bool may_be_span(std::string_view text) {
  const std::string_view last = text.substr(text.rfind(' ') + 1);
  return last.size() < sizeof "09:00-12:00" && last.size() >= sizeof "9:00-1200" && last[last.size() - 6] == '-';
}

}  // namespace

unsigned Profile::number_types(std::string_view text, char decimal_mark, Buffer& scratch) {
  scratch.clear();
  const Fit fit = read_number(text, decimal_mark, scratch);
  if (fit == Fit::wrong) return 0;
  if (fit == Fit::ambiguous) {
    if (!marks_.has_ambiguous) doubtful_example_ = text;
    marks_.has_ambiguous = has_lone_mark_[text.contains(',') ? 1 : 0] = true;
    return kNumbers;
  }
  const unsigned types = scratch.view().contains('.') ? bit(Type::decimal) : kNumbers;
  const bool is_kept = fit == Fit::exact && fits_double(scratch.view());
  if (decimal_mark == 0 && text.find_first_of(".,") != std::string_view::npos) {
    marks_.add(!is_read(read_number(text, '.', scratch)));
  }
  return is_kept ? types : 0;
}

unsigned Profile::moment_types(std::string_view text, const Spelling& given) {
  const std::string_view date_format = given.date_format;
  Moment moment;
  const Fit fit = read_spelled_moment(text, given, moment);
  if (fit == Fit::wrong) return 0;
  if (!moment.has_date) return bit(Type::time);
  if (moment.offset_minutes && date_format.empty() && may_be_span(text)) return 0;
  const unsigned types = bit(moment.has_time ? Type::date_time : Type::date);
  const bool begins_with_year = is_digit(text[1]) && is_digit(text[2]);
  const auto english = given.month_names ? given.month_names->to_english(text) : std::nullopt;
  if (english) text = *english;
  if (date_format.empty() && !begins_with_year && !(english && std::ranges::any_of(text, is_letter))) {
    const bool is_day_first = read_moment(text, kDayFirst, moment) == Fit::exact;
    const bool is_month_first = read_moment(text, kMonthFirst, moment) == Fit::exact;
    if (is_day_first != is_month_first) orders_.add(is_month_first);
    if (!is_day_first && !is_month_first) has_short_year_ = true;
    if (fit == Fit::ambiguous && !orders_.has_ambiguous) doubtful_example_ = utf8::prefix(text, kLongestExample);
    if (fit == Fit::ambiguous) orders_.has_ambiguous = true;
  }
  return types;
}

ROWTREE_INLINE bool Profile::add_plain(PaddedView text, const Spelling& given) {
  if (example_.empty() || !given.date_format.empty()) return false;
  const Plain number = plain_number(text, given.decimal_mark);
  if (number == Plain::no && !is_plain_date(text)) return false;
  if (number == Plain::decimal && given.decimal_mark == 0) marks_.add(false);
  const unsigned number_types = number == Plain::integer ? kNumbers : bit(Type::decimal);
  types_ &= number == Plain::no ? bit(Type::date) : number_types;
  has_only_addresses_ = false;
  ++typed_;
  return true;
}

void Profile::add(const Row& row, std::size_t column, const Spelling& given, bool every_vote, Buffer& scratch) {
  // A column is plainly text once its strays lead by this many.
  constexpr std::uint64_t kClearLead = 20;
  if (types_ == 0 && !every_vote && strays_ > typed_ + nulls_ + kClearLead) return;
  const CellType given_type = row.type_at(column);
  if (given_type != CellType::text && given_type != CellType::unreadable && add_plain(row.cells[column], given)) return;
  const std::string_view text = trimmed(row.cells[column]);
  if (text.empty() || given_type == CellType::unreadable) return;
  if (example_.empty()) example_ = utf8::prefix(text, kLongestExample);
  has_only_addresses_ = has_only_addresses_ && given.decimal_mark == 0 && may_be_address(text);
  unsigned types = number_types(text, given.decimal_mark, scratch);
  if (const auto amount =
          types == 0 && (every_vote || !given.unit.empty()) ? split_amount(text, given.unit) : std::nullopt) {
    // An amount of money votes on the decimal mark, but is a number only where one is asked for.
    types = number_types(amount->number, given.decimal_mark, scratch) & (amount->currency.empty() ? kNumbers : 0);
  }
  // A pattern such as yyyyMMdd makes dates of what would be numbers.
  if (types == 0 || !given.date_format.empty()) types |= moment_types(text, given);
  if (types != 0 && given_type != CellType::text) {
    ++typed_;
  } else {
    add_stray(text, row.line);
  }
  if ((types_ & bit(Type::boolean)) != 0 && read_value(Type::boolean, text, given, scratch) == Fit::exact) {
    types = bit(Type::boolean);
    scratch.clear();
  }
  types_ &= given_type == CellType::text ? 0 : types;
}

void Profile::add_stray(std::string_view text, std::uint64_t line) {
  constexpr std::size_t kMostNullWords = 8;
  if (strays_++ == 0) stray_ = {.text = std::string(utf8::prefix(text, kLongestExample)), .line = line};
  if (strays_ != nulls_ + 1 || !looks_like_null(text)) return;
  ++nulls_;
  if (null_words_.size() < kMostNullWords && std::ranges::find(null_words_, text) == null_words_.end())
    null_words_.emplace_back(text);
}

void Profile::settle(Spelling& spelling) const {
  if (const auto [points, commas] = marks_.for_way; points != commas)
    spelling.decimal_mark = points > commas ? '.' : ',';
  if (const auto [days, months] = orders_.for_way; days != months) {
    spelling.date_format = days > months ? kDayFirst : kMonthFirst;
  }
}

Type Profile::likely_type() const {
  if (example_.empty() || types_ == 0 || has_only_addresses_) return Type::text;
  const auto type = static_cast<Type>(std::countr_zero((types_ & kMoments) != 0 ? types_ & kMoments : types_));
  const bool has_fraction = has_lone_mark_[marks_.for_way[1] > 0 ? 1 : 0];
  return type == Type::integer && has_fraction ? Type::decimal : type;
}

bool Profile::is_in_doubt(Type type) const {
  return is_number(type) ? marks_.is_in_doubt() : is_moment(type) && (orders_.is_in_doubt() || has_short_year_);
}

Type Profile::type() const { return is_in_doubt(likely_type()) ? Type::text : likely_type(); }

Type Profile::doubted_type() const { return is_in_doubt(likely_type()) ? likely_type() : Type::text; }

}  // namespace rowtree::table
