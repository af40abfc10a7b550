// Functions on numbers and their totals (Functions and Operators 6.4 and 15.4), and XSLT's `format-number`.
#include <algorithm>
#include <array>
#include <cmath>
#include <limits>

#include "xpath/casts.h"
#include "xpath/functions/function.h"

namespace rowtree::xpath {
namespace {

bool is_negative(const Item& number) {
  return is_floating(number.type) ? std::signbit(number.real) : decimal_of(number).is_negative();
}

void absolute(Call& call) {
  for (Item number : call[0]) {
    number.derived = 0;
    call.give(is_negative(number) ? negated(number, call.arena()) : number);
  }
}

void round_by(Call& call, Round mode) {
  constexpr double kMostPlaces = 10'000;
  const double decimals = call.size() > 1 ? std::clamp(double_of(call[1][0]), -kMostPlaces, kMostPlaces) : 0;
  for (const Item& number : call[0]) call.give(rounded(number, mode, static_cast<int>(decimals), call.arena()));
}

Item as_operand(const Item& value, const Call& call) {
  if (call.expression.is_compatible && is_text(value.type)) return Item::of_double(number_of(value, call.arena()));
  return value.type == Type::untyped ? cast(value, {Type::float64}, call.arena()) : value;
}

/// The argument is not empty.
Item total_of(const Call& call) {
  std::optional<Item> total;
  for (const Item& item : call[0]) {
    const Item value = as_operand(item, call);
    if (!is_numeric(value.type) && value.type != Type::year_month_duration && value.type != Type::day_time_duration) {
      raise("FORG0006", {describe(value), " cannot be added up"});
    }
    if (total && total->is_long) call.evaluator.work.spend(total->text().size());
    total = total ? calculate(Arithmetic::add, *total, value, call.arena()) : value;
  }
  return total.value_or(Item());
}

void sum(Call& call) {
  if (!call[0].empty())
    call.give(total_of(call));
  else if (call.size() > 1)
    call.give(call[1]);
  else
    call.give_integer(0);
}

void average(Call& call) {
  if (call[0].empty()) return;
  call.give(calculate(Arithmetic::divide, total_of(call), Item::of_integer(call[0].size()), call.arena()));
}

void extreme(Call& call, Comparison beats) {
  call.check_collation(1);
  if (call[0].empty()) return;
  Item best = as_operand(call[0][0], call);
  Type widest = Type::integer;
  for (const Item& item : call[0]) {
    const Item value = as_operand(item, call);
    if (compare_values(beats, value, best) || is_nan(value)) best = value;
    widest = common_type(widest, value.type);
  }
  call.give(is_floating(widest) ? Item::of_double(double_of(best), widest) : best);
}

/// One half of a picture of `format-number`, with the default decimal format.
struct Picture {
  explicit Picture(std::string_view text) {
    constexpr std::string_view kActive = "#0,.";
    const std::size_t first = text.find_first_of(kActive);
    if (text.find_first_of("#0") == std::string_view::npos)
      raise("XTDE1310", {"the picture ", excerpt(text), " has no digit"});
    const std::size_t end = text.find_last_of(kActive) + 1;
    prefix = text.substr(0, first);
    suffix = text.substr(end);
    const std::string_view digits = text.substr(first, end - first);
    whole = digits.substr(0, digits.find('.'));
    fraction = digits.substr(std::min(whole.size() + 1, digits.size()));
    if (digits.find_first_not_of(kActive) != std::string_view::npos || fraction.contains('.')) {
      raise("XTDE1310", {"the picture ", excerpt(text), " has other characters among its digits"});
    }
    factor = text.contains('%') ? 100 : text.contains("‰") ? 1000 : 1;
  }

  /// How many digits follow each separator of the whole part.
  [[nodiscard]] std::vector<std::size_t> groups() const {
    std::vector<std::size_t> places;
    for (std::size_t at = whole.size(); at-- > 0;) {
      if (whole[at] == ',') places.push_back(whole.size() - at - 1 - places.size());
    }
    return places;
  }

  [[nodiscard]] std::string grouped(std::string digits) const {
    const std::vector<std::size_t> places = groups();
    bool is_regular = !places.empty() && places[0] > 0;
    for (std::size_t at = 0; at < places.size(); ++at) is_regular = is_regular && places[at] == (at + 1) * places[0];
    std::string text;
    for (std::size_t at = 0; at < digits.size(); ++at) {
      const std::size_t left = digits.size() - at;
      if (at > 0 && (is_regular ? left % places[0] == 0 : std::ranges::binary_search(places, left))) text += ',';
      text += digits[at];
    }
    return text;
  }

  [[nodiscard]] std::string digits_of(Decimal size) const {
    const auto count = [](std::string_view part, char sign) {
      return static_cast<std::size_t>(std::ranges::count(part, sign));
    };
    const auto most_decimals = static_cast<int>(count(fraction, '0') + count(fraction, '#'));
    const std::string text = rounded(size *= factor, Round::half_even, most_decimals).text();
    const DecimalParts parts = parts_of(text);
    std::string before(parts.whole);
    std::string after(parts.fraction);
    after.resize(std::max(after.size(), count(fraction, '0')), '0');
    const std::size_t least = std::max<std::size_t>(count(whole, '0'), after.empty() ? 1 : 0);
    before.insert(0, least - std::min(least, before.size()), '0');
    return concat({grouped(before), after.empty() ? "" : ".", after});
  }

  std::string_view prefix;
  std::string_view whole;
  std::string_view fraction;
  std::string_view suffix;
  std::int64_t factor = 1;
};

void format_number(Call& call) {
  const std::string_view pictures = call.text(1);
  const std::size_t separator = pictures.find(';');
  Item number = call[0].empty() ? Item::of_double(std::numeric_limits<double>::quiet_NaN()) : call[0][0];
  const bool is_below_zero = is_negative(number);
  const bool has_own_picture = is_below_zero && separator != std::string_view::npos;
  const Picture picture(has_own_picture ? pictures.substr(separator + 1) : pictures.substr(0, separator));
  if (is_nan(number)) {
    call.give_view("NaN");
    return;
  }
  if (is_below_zero) number = negated(number, call.arena());
  std::string digits = "Infinity";
  if (is_exact(number.type))
    digits = picture.digits_of(decimal_of(number));
  else if (std::isfinite(number.real))
    digits = picture.digits_of(Decimal(floating_text(number, false)));
  call.give_copy(concat({is_below_zero && !has_own_picture ? "-" : "", picture.prefix, digits, picture.suffix}));
}

void to_number(Call& call) {
  call.give(Item::of_double(call[0].empty() ? std::numeric_limits<double>::quiet_NaN()
                                            : number_of(call[0][0], call.arena())));
}

constexpr auto kFunctions = std::to_array<Function>({
    {"number", "anyAtomicType?", Shape::other, to_number, Implied::context_item},
    {"abs", "numeric?", Shape::other, absolute},
    {"floor", "numeric?", Shape::other, [](Call& call) { round_by(call, Round::down); }},
    {"ceiling", "numeric?", Shape::other, [](Call& call) { round_by(call, Round::up); }},
    {"round", "numeric?", Shape::other, [](Call& call) { round_by(call, Round::half_up); }},
    {"round-half-to-even", "numeric? | integer", Shape::other, [](Call& call) { round_by(call, Round::half_even); }},
    {"sum", "anyAtomicType* | anyAtomicType?", Shape::other, sum},
    {"avg", "anyAtomicType*", Shape::other, average},
    {"min", "anyAtomicType* | string", Shape::other, [](Call& call) { extreme(call, Comparison::less); }},
    {"max", "anyAtomicType* | string", Shape::other, [](Call& call) { extreme(call, Comparison::greater); }},
    {"format-number", "numeric? string", Shape::text, format_number},
});

}  // namespace

std::span<const Function> number_functions() { return kFunctions; }

}  // namespace rowtree::xpath
