// Texts that are no number or date, but that a dictionary would put in the wrong order: 5% and 20%, or two months.
#include <algorithm>
#include <cstdint>
#include <optional>
#include <string>

#include "base/text.h"
#include "stages/formula/operations.h"

namespace rowtree::formula {
namespace {

constexpr std::string_view kDigits = "0123456789";
constexpr std::uint64_t kMostCount = 1'000'000'000;

std::int64_t count_of(std::string_view digits) { return static_cast<std::int64_t>(number_up_to(digits, kMostCount)); }

/// Of 37:30 or -120:00:00.
std::optional<std::int64_t> seconds_in(std::string_view text) {
  const bool is_negative = take(text, '-');
  const std::string_view hours = take_digits(text);
  if (hours.empty() || !text.starts_with(':')) return {};
  std::int64_t seconds = count_of(hours);
  for (int part = 0; part < 2; ++part) {
    const std::string_view digits = take(text, ':') ? take_digits(text) : "00";
    if (digits.size() != 2) return {};
    seconds = seconds * 60 + count_of(digits);
  }
  if (!text.empty()) return {};
  return is_negative ? -seconds : seconds;
}

/// Of 4/2026, Q2 2026 or Apr 2026: the year, and then two digits for the place in it.
std::optional<std::int64_t> period_in(std::string_view text, const table::Spelling& spelling) {
  constexpr std::size_t kYear = 4;
  constexpr std::size_t kLongest = 20;
  if (text.size() < kYear + 2 || text.size() > kLongest) return {};
  const std::string_view year = text.substr(text.size() - kYear);
  std::string_view place = text.substr(0, text.size() - kYear - 1);
  if (!std::ranges::all_of(year, is_digit) || !(year.starts_with("19") || year.starts_with("20")) ||
      !std::string_view(" /.-").contains(text[place.size()]))
    return {};
  table::Moment moment;
  if (place.find_first_of(kDigits) == std::string_view::npos) {
    if (!table::is_read(table::read_spelled_moment(concat({"1 ", place, " ", year}), spelling, moment))) return {};
    return count_of(year) * 100 + moment.month;
  }
  take(place, 'Q');
  const std::string_view number = take_digits(place);
  if (!place.empty() || number.size() > 2) return {};
  return count_of(year) * 100 + count_of(number);
}

/// Where the number of "12,5 kg" ends. 0 unless a short unit follows it.
std::size_t unit_start(std::string_view text) {
  constexpr std::size_t kLongestUnit = 3;
  const std::size_t end = text.find_last_of(kDigits) + 1;
  const std::size_t unit_size = trimmed(text.substr(end)).size();
  const bool is_number = text.find_first_not_of("0123456789+-.,' ") >= end;
  return is_number && unit_size > 0 && unit_size <= kLongestUnit ? end : 0;
}

/// Quoted text is read as the column beside it is.
const table::Spelling& spelling_at(const Term& term, std::size_t side) {
  return term.operands[term.operands[side]->is_constant ? 1 - side : side]->spelling;
}

std::optional<int> order_of_quantities(Term& term, const std::string_view (&texts)[2]) {
  const std::size_t ends[2] = {unit_start(texts[0]), unit_start(texts[1])};
  if (ends[0] == 0 || ends[1] == 0) return {};
  if (folded(trimmed(texts[0].substr(ends[0]))) != folded(trimmed(texts[1].substr(ends[1])))) {
    // 9A and 12B are codes.
    const bool has_one_letter = texts[0].size() == ends[0] + 1 && texts[1].size() == ends[1] + 1;
    if (has_one_letter && to_lower(texts[0].back()) != texts[0].back()) return {};
    const std::size_t cell = term.operands[0]->is_constant ? 1 : 0;
    refuse_text(*term.operands[cell], texts[cell],
                {"has another unit than ", excerpt(texts[1 - cell]),
                 R"(, so they have no order; "#" & before both orders them as text)"});
  }
  Decimal numbers[2];
  for (std::size_t side = 0; side < 2; ++side) {
    const Term& source = *term.operands[side];
    const std::string_view number = texts[side].substr(0, ends[side]);
    const table::Fit fit = try_reading(term, Type::decimal, number, spelling_at(term, side));
    if (!table::is_read(fit)) refuse_misfit(source, Type::decimal, number, fit);
    numbers[side] = term.datum.number;
  }
  return compare(numbers[0], numbers[1]);
}

std::optional<int> order_of_ranks(std::optional<std::int64_t> left, std::optional<std::int64_t> right) {
  if (!left || !right) return {};
  return int{*left > *right} - int{*left < *right};
}

}  // namespace

bool is_duration(std::string_view text) { return seconds_in(text).has_value(); }

std::optional<int> order_of_durations(std::string_view left, std::string_view right) {
  return order_of_ranks(seconds_in(left), seconds_in(right));
}

int order_of_texts(Term& term, std::string_view left, std::string_view right) {
  std::optional<int> order = order_of_durations(left, right);
  if (!order) order = order_of_ranks(period_in(left, spelling_at(term, 0)), period_in(right, spelling_at(term, 1)));
  if (!order) order = order_of_quantities(term, {left, right});
  return order ? *order : term.evaluation->environment->collate(left, right);
}

}  // namespace rowtree::formula
