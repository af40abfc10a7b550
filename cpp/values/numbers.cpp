// Speed: hot
#include "values/numbers.h"

#include <algorithm>
#include <cstdint>
#include <optional>

#include "base/hints.h"
#include "base/text.h"
#include "values/units.h"

namespace rowtree::table {
namespace {

/// A number split as it is written.
struct Parts {
  bool is_negative = false;
  /// Spelled as identifiers and labels are too: `007`, `+4930123456`, `12E3`, `(12)`, `12.`.
  bool may_be_code = false;
  /// With its group separators.
  std::string_view whole;
  std::string_view fraction;
  int exponent = 0;
};

std::string_view take_digits(std::string_view& text) {
  std::size_t count = 0;
  while (count < text.size() && is_digit(text[count])) ++count;
  const std::string_view digits(text.data(), count);
  text.remove_prefix(count);
  return digits;
}

bool take(std::string_view& text, std::string_view prefix) {
  if (!text.starts_with(prefix)) return false;
  text.remove_prefix(prefix.size());
  return true;
}

void take_sign(std::string_view& text, Parts& parts) {
  constexpr std::size_t kShortestPhoneNumber = 7;
  // "12,-" is a round price, and not a negative one.
  if (text.ends_with(",-") || text.ends_with(".-")) text.remove_suffix(1);
  if (take(text, "-") || take(text, "−")) {
    parts.is_negative = true;
  } else if (take(text, "+")) {
    parts.may_be_code = text.size() >= kShortestPhoneNumber && text.find_first_of(".,") == std::string_view::npos;
  } else if (const bool in_brackets = text.starts_with('(') && text.ends_with(')');
             in_brackets || text.ends_with('-')) {
    text.remove_prefix(in_brackets ? 1 : 0);
    text.remove_suffix(1);
    parts.is_negative = parts.may_be_code = true;
  }
}

/// Takes the groups of three that follow the first digits, all behind the same separator.
bool take_groups(std::string_view& text, char decimal_mark, std::string_view first_digits) {
  std::size_t length = space_length(text);
  if (text.starts_with(decimal_mark == '.' ? ',' : '.') || text.starts_with('\'')) length = 1;
  if (text.starts_with("’")) length = 3;
  if (length == 0) return true;
  if (first_digits.empty() || first_digits.size() > 3 || first_digits.front() == '0') return false;
  const std::string_view separator(text.data(), length);
  while (take(text, separator)) {
    if (take_digits(text).size() != 3) return false;
  }
  return true;
}

bool take_exponent(std::string_view& text, Parts& parts) {
  constexpr int kLargestExponent = 330;
  if (!take(text, "e") && !take(text, "E")) return true;
  const bool is_negative = take(text, "-");
  if (!is_negative && !take(text, "+") && parts.fraction.empty()) parts.may_be_code = true;
  const std::string_view digits = take_digits(text);
  if (digits.empty() || digits.size() > 3) return false;
  for (const char digit : digits) parts.exponent = parts.exponent * 10 + (digit - '0');
  if (parts.exponent > kLargestExponent) return false;
  if (is_negative) parts.exponent = -parts.exponent;
  return true;
}

std::optional<Parts> split(std::string_view text, char decimal_mark) {
  Parts parts;
  if (text.empty()) return {};
  if (!is_digit(text.front()) || !is_digit(text.back())) take_sign(text, parts);
  const std::string_view digits = take_digits(text);
  if (digits.size() > 1 && digits.front() == '0') parts.may_be_code = true;
  if (!text.empty() && text.front() != decimal_mark && !take_groups(text, decimal_mark, digits)) return {};
  parts.whole = {digits.data(), text.data()};
  if (text.starts_with(decimal_mark)) {
    text.remove_prefix(1);
    parts.fraction = take_digits(text);
    if (parts.fraction.empty()) parts.may_be_code = true;
  }
  if (digits.empty() && parts.fraction.empty()) return {};
  if (!text.empty() && (!take_exponent(text, parts) || !text.empty())) return {};
  return parts;
}

void append_parts(Buffer& out, const Parts& parts) {
  const auto shift = static_cast<std::size_t>(std::max(parts.exponent, -parts.exponent));
  char* to = out.reserve(parts.whole.size() + parts.fraction.size() + shift + sizeof "-0.");
  if (parts.is_negative) *to++ = '-';
  const char* const start = to;
  // How many more digits stand before the point. Zeros that lead them are left out.
  auto before_point = std::ranges::count_if(parts.whole, is_digit) + parts.exponent;
  if (before_point < 0) {
    *to++ = '0';
    *to++ = '.';
    to = std::fill_n(to, -before_point, '0');
  }
  const auto put_digit = [&](char digit) {
    if (before_point == 0) {
      if (to == start) *to++ = '0';
      *to++ = '.';
    }
    if (to != start || digit != '0') *to++ = digit;
    --before_point;
  };
  for (const std::string_view digits : {parts.whole, parts.fraction}) {
    for (const char digit : digits) {
      if (is_digit(digit)) put_digit(digit);
    }
  }
  if (to == start) {
    *to++ = '0';
  } else if (before_point > 0) {
    to = std::fill_n(to, before_point, '0');
  }
  out.commit(to);
}

/// Whether `digits` / 10^`decimals` is the shortest decimal that names its nearest double, and so is what JavaScript
/// prints for it. Everything is scaled by 10^decimals * 2^shift, where both kinds of step are whole numbers.
bool is_shortest_form(std::uint64_t digits, std::size_t decimals) {
  __extension__ using Wide = unsigned __int128;
  constexpr std::size_t kMostDecimals = 31;  // 5^31 * 2^54 still fits in 128 bits.
  if (decimals > kMostDecimals) return false;
  Wide binary_step = 1;
  for (std::size_t i = 0; i < decimals; ++i) binary_step *= 5;
  if (digits >= binary_step << 53U) return false;
  Wide decimal_step = 1;
  while (digits * decimal_step < binary_step << 52U) decimal_step *= 2;
  const Wide nearest = (digits * decimal_step + binary_step / 2) / binary_step * binary_step;
  const auto twice_distance = [&](std::uint64_t candidate) {
    const Wide scaled = candidate * decimal_step;
    return 2 * (scaled > nearest ? scaled - nearest : nearest - scaled);
  };
  const std::uint64_t shorter = digits / 10 * 10;
  if (twice_distance(shorter) < binary_step || twice_distance(shorter + 10) < binary_step) return false;
  // Of two decimals that are equally near, JavaScript prints the even one.
  return twice_distance(digits) < decimal_step + (digits % 2 == 0 ? 1 : 0);
}

}  // namespace

Fit read_number(std::string_view text, char decimal_mark, Buffer& out) {
  std::optional<Parts> parts = split(text, decimal_mark == 0 ? '.' : decimal_mark);
  if (decimal_mark == 0 && (!parts || parts->whole.size() != text.size() || text.contains(','))) {
    const std::optional<Parts> with_comma = split(text, ',');
    if (parts && with_comma && parts->whole.size() != with_comma->whole.size()) return Fit::ambiguous;
    if (!parts) parts = with_comma;
  }
  if (!parts) return Fit::wrong;
  append_parts(out, *parts);
  return parts->may_be_code ? Fit::loose : Fit::exact;
}

ROWTREE_COLD static Fit read_amount(std::string_view text, const Spelling& spelling, Buffer& out) {
  const std::optional<Amount> amount = split_amount(text, spelling.unit);
  if (!amount) return Fit::wrong;
  if (amount->currency.empty()) return read_number(amount->number, spelling.decimal_mark, out);
  if (!spelling.currency.empty() && spelling.currency != amount->currency) return Fit::wrong;
  const Fit fit = read_number(amount->number, spelling.decimal_mark, out);
  if (is_read(fit)) spelling.currency = amount->currency;
  return std::max(fit, Fit::loose);
}

Fit read_number(std::string_view text, const Spelling& spelling, Buffer& out) {
  const Fit fit = read_number(text, spelling.decimal_mark, out);
  return fit == Fit::wrong ? read_amount(text, spelling, out) : fit;
}

bool fits_double(std::string_view number) {
  constexpr std::size_t kAlwaysKept = 15;
  constexpr std::size_t kNeverKept = 18;
  constexpr std::size_t kLongest = 300;
  constexpr std::uint64_t kLargestSafeInteger = (std::uint64_t{1} << 53U) - 1;
  if (number.size() <= kAlwaysKept) return true;
  const std::size_t first = number.find_first_not_of("-0.");
  if (first == std::string_view::npos) return true;
  const std::size_t last = number.find_last_not_of("0.");
  const std::size_t point = std::min(number.find('.'), number.size());
  if (point > kLongest || first > kLongest) return false;
  std::uint64_t digits = 0;
  std::size_t count = 0;
  for (std::size_t at = first; at <= last; ++at) {
    if (at == point) continue;
    if (++count == kNeverKept) return false;
    digits = digits * 10 + static_cast<std::uint64_t>(number[at] - '0');
  }
  if (last > point) return count <= kAlwaysKept || is_shortest_form(digits, last - point);
  // Past 2^53 only round magnitudes such as 6.022E+23 pass: long identifiers must not, even if they end in zeros.
  constexpr std::size_t kMagnitudeZeros = 6;
  const std::size_t zeros = point - last - 1;
  if (count <= kAlwaysKept && zeros >= kMagnitudeZeros) return true;
  if (count + zeros >= kNeverKept) return false;
  for (std::size_t i = 0; i < zeros; ++i) digits *= 10;
  return digits <= kLargestSafeInteger;
}

}  // namespace rowtree::table
