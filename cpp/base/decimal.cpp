// Speed: hot
#include "base/decimal.h"

#include <algorithm>
#include <array>
#include <bit>
#include <cstdlib>
#include <utility>

#include "base/hints.h"
#include "base/text.h"

namespace rowtree {
namespace {

constexpr std::size_t kShortDigits = 18;
constexpr auto kPowers = [] {
  std::array<std::int64_t, kShortDigits + 1> powers{1};
  for (std::size_t i = 1; i < powers.size(); ++i) powers[i] = powers[i - 1] * 10;
  return powers;
}();

/// Multiplies by 10 to the `places`, if the result is short.
bool shift(std::int64_t& units, std::size_t places) {
  if (places > kShortDigits || std::abs(units) >= kPowers[kShortDigits - places]) return false;
  units *= kPowers[places];
  return true;
}

/// Adds `factor` (-1 to 9) times `digits` to `total` from `place` on. False if the total falls below 0: it is then a
/// complement.
ROWTREE_APART bool add_digits(std::string& total, std::string_view digits, std::size_t place, int factor) {
  if (total.size() < place + digits.size()) total.resize(place + digits.size());
  int carry = 0;
  for (std::size_t at = 0; at < digits.size() || (carry != 0 && place < total.size()); ++at, ++place) {
    const int sum = total[place] + (at < digits.size() ? factor * digits[at] : 0) + carry;
    carry = (sum + 10) / 10 - 1;
    total[place] = static_cast<char>(sum - 10 * carry);
  }
  if (carry > 0) total.push_back(static_cast<char>(carry));
  return carry >= 0;
}

/// Asks for the digits from the last to the first.
template <class DigitAt>
void put_digits(Buffer& out, const Decimal& number, std::size_t count, DigitAt digit_at) {
  count = std::max(count, number.scale() + 1);
  char* to = out.reserve(count + 2);
  if (number.is_negative()) *to++ = '-';
  to += count + (number.scale() > 0 ? 1 : 0);
  out.commit(to);
  for (std::size_t place = 0; place < count; ++place) {
    if (place == number.scale() && place > 0) *--to = '.';
    *--to = static_cast<char>('0' + digit_at(place));
  }
}

}  // namespace

bool take_decimal(std::string_view& rest, DecimalParts& parts) {
  const bool has_minus = rest.starts_with('-');
  if (has_minus || rest.starts_with('+')) rest.remove_prefix(1);
  std::string_view whole = take_digits(rest);
  const std::string_view written = take(rest, '.') ? take_digits(rest) : std::string_view();
  if (whole.empty() && written.empty()) return false;
  while (whole.starts_with('0')) whole.remove_prefix(1);
  const std::string_view fraction = without_trailing_zeros(written);
  parts = {has_minus && !(whole.empty() && fraction.empty()), whole, fraction, written.size()};
  return true;
}

int compare(const DecimalParts& left, const DecimalParts& right) {
  if (left.is_negative != right.is_negative) return left.is_negative ? -1 : 1;
  int order = static_cast<int>(std::ssize(left.whole) - std::ssize(right.whole));
  if (order == 0) order = left.whole.compare(right.whole);
  if (order == 0) order = left.fraction.compare(right.fraction);
  return left.is_negative ? -order : order;
}

Decimal::Decimal(std::string_view text) {
  const bool is_short = text.size() <= kShortDigits;
  for (std::size_t at = 0; at < text.size(); ++at) {
    const char digit = static_cast<char>(text[at] - '0');
    if (text[at] == '.') scale_ = text.size() - at - 1;
    if (text[at] < '0') continue;
    if (is_short) units_ = units_ * 10 + digit;
    if (!is_short) digits_.push_back(digit);
  }
  if (!is_short) units_ = 1;
  if (text.starts_with('-')) units_ = -units_;
  if (is_short) return;
  std::ranges::reverse(digits_);
  pack();
}

ROWTREE_APART void Decimal::spread() {
  if (!digits_.empty()) return;
  for (std::int64_t rest = std::abs(units_); rest > 0; rest /= 10) digits_.push_back(static_cast<char>(rest % 10));
  units_ = units_ < 0 ? -1 : 1;
}

ROWTREE_APART void Decimal::pack() {
  digits_.resize(digits_.find_last_not_of('\0') + 1);
  if (digits_.size() > kShortDigits) return;
  std::int64_t magnitude = 0;
  for (std::size_t place = 0; place < digits_.size(); ++place) magnitude += digits_[place] * kPowers[place];
  units_ *= magnitude;
  digits_.clear();
}

Decimal& Decimal::operator+=(const Decimal& other) {
  const std::size_t scale = std::max(scale_, other.scale_);
  std::int64_t left = units_;
  std::int64_t right = other.units_;
  if (digits_.empty() && other.digits_.empty() && shift(left, scale - scale_) && shift(right, scale - other.scale_) &&
      std::abs(left + right) < kPowers.back()) [[likely]] {
    units_ = left + right;
  } else {
    add_long(other);
  }
  scale_ = scale;
  return *this;
}

ROWTREE_APART void Decimal::add_long(Decimal other) {
  const std::size_t scale = std::max(scale_, other.scale_);
  spread();
  other.spread();
  digits_.insert(0, scale - scale_, 0);
  if (!add_digits(digits_, other.digits_, scale - other.scale_, static_cast<int>(units_ * other.units_))) {
    const std::string complement = std::exchange(digits_, {});
    add_digits(digits_, complement, 0, -1);
    units_ = -units_;
  }
  pack();
}

Decimal& Decimal::operator-=(const Decimal& other) {
  negate();
  *this += other;
  negate();
  return *this;
}

int compare(const Decimal& left, const Decimal& right) {
  const std::size_t scale = std::max(left.scale_, right.scale_);
  std::int64_t one = left.units_;
  std::int64_t other = right.units_;
  if (!left.digits_.empty() || !right.digits_.empty() || !shift(one, scale - left.scale_) ||
      !shift(other, scale - right.scale_)) [[unlikely]] {
    one = (Decimal(left) -= right).units_;
    other = 0;
  }
  return int{one > other} - int{one < other};
}

Decimal& Decimal::operator*=(const Decimal& other) {
  const auto bits = [](std::int64_t units) { return std::bit_width(static_cast<std::uint64_t>(std::abs(units))); };
  constexpr int kShortBits = 59;
  if (digits_.empty() && other.digits_.empty() && bits(units_) + bits(other.units_) <= kShortBits) [[likely]] {
    units_ *= other.units_;
  } else {
    multiply_long(other);
  }
  scale_ += other.scale_;
  return *this;
}

ROWTREE_APART void Decimal::multiply_long(Decimal other) {
  spread();
  other.spread();
  std::string product;
  for (std::size_t place = 0; place < other.digits_.size(); ++place) {
    add_digits(product, digits_, place, other.digits_[place]);
  }
  digits_ = std::move(product);
  units_ *= other.units_;
  pack();
}

void Decimal::divide(const Decimal& divisor, std::size_t most_decimals) {
  // A percentage only moves the point.
  if (divisor.units_ == 100 && divisor.scale_ == 0 && scale_ + 2 <= most_decimals) {
    scale_ += 2;
    return;
  }
  if (digits_.empty() && divisor.digits_.empty() && scale_ <= most_decimals + divisor.scale_) {
    // Most quotients end after a few digits.
    const auto by = static_cast<std::uint64_t>(std::abs(divisor.units_));
    auto quotient = static_cast<std::uint64_t>(std::abs(units_)) / by;
    auto rest = static_cast<std::uint64_t>(std::abs(units_)) - quotient * by;
    for (std::size_t scale = scale_; std::cmp_less(quotient, kPowers.back()); ++scale) {
      if (scale >= divisor.scale_ && (rest == 0 || scale - divisor.scale_ == most_decimals)) {
        assign(static_cast<std::int64_t>(quotient) * (is_negative() == divisor.is_negative() ? 1 : -1),
               scale - divisor.scale_);
        return;
      }
      quotient = quotient * 10 + rest * 10 / by;
      rest = rest * 10 % by;
    }
  }
  divide_long(divisor, most_decimals);
}

ROWTREE_APART void Decimal::divide_long(Decimal divisor, std::size_t decimals) {
  const bool is_below_zero = is_negative() != divisor.is_negative();
  spread();
  digits_.insert(0, decimals + divisor.scale_, 0);
  digits_.erase(0, scale_);
  divisor.units_ = std::abs(divisor.units_);
  divisor.scale_ = 0;
  std::uint64_t short_rest = 0;
  Decimal rest;
  // As on paper: each digit is brought down, and replaced by the quotient's.
  for (std::size_t place = digits_.size(); place-- > 0;) {
    char& digit = digits_[place];
    if (divisor.digits_.empty()) {
      short_rest = short_rest * 10 + static_cast<std::uint64_t>(digit);
      digit = static_cast<char>(short_rest / static_cast<std::uint64_t>(divisor.units_));
      short_rest -= static_cast<std::uint64_t>(digit) * static_cast<std::uint64_t>(divisor.units_);
    } else {
      rest.shift_left(1);
      rest += digit;
      for (digit = 0; !(rest -= divisor).is_negative();) ++digit;
      rest += divisor;
    }
  }
  units_ = is_below_zero ? -1 : 1;
  scale_ = decimals;
  pack();
}

void Decimal::shift_left(std::size_t places) {
  if (digits_.empty() && shift(units_, places)) return;
  spread();
  digits_.insert(0, places, 0);
  pack();
}

void Decimal::round(int decimals, Rounding rounding) {
  if (std::cmp_equal(decimals, scale_)) return;
  const auto excess = static_cast<std::int64_t>(scale_) - decimals;
  scale_ = 0;
  if (excess > 0) {
    const auto count = static_cast<std::size_t>(excess);
    const int sign = is_negative() ? -1 : 1;
    bool has_half = false;
    bool has_any = false;
    if (digits_.empty() && count <= kShortDigits) [[likely]] {
      const std::int64_t kept = units_ / kPowers[count];
      const std::int64_t dropped = std::abs(units_ - kept * kPowers[count]);
      has_half = 2 * dropped >= kPowers[count];
      has_any = dropped != 0;
      units_ = kept;
    } else {
      spread();
      has_half = count <= digits_.size() && digits_[count - 1] >= 5;
      has_any = digits_.find_first_not_of('\0') < count;
      digits_.erase(0, count);
      pack();
    }
    if (rounding == Rounding::half_away ? has_half : rounding == Rounding::away && has_any) *this += sign;
  }
  const std::int64_t zeros = std::max<std::int64_t>(-excess, 0) + std::max(-decimals, 0);
  if (zeros > 0) shift_left(static_cast<std::size_t>(zeros));
  scale_ = static_cast<std::size_t>(std::max(decimals, 0));
}

void Decimal::drop_trailing_zeros() {
  if (!digits_.empty()) {
    round(static_cast<int>(scale_ - std::min(digits_.find_first_not_of('\0'), scale_)), Rounding::toward_zero);
  }
  for (; digits_.empty() && scale_ > 0 && units_ % 10 == 0; --scale_) units_ /= 10;
}

std::optional<std::int64_t> Decimal::as_integer_with_care() const {
  Decimal whole = *this;
  whole.drop_trailing_zeros();
  return whole.scale_ == 0 && whole.digits_.empty() ? std::optional(whole.units_) : std::nullopt;
}

void Decimal::append_to(Buffer& out) const {
  const std::int64_t magnitude = std::abs(units_);
  if (!digits_.empty() || magnitude > UINT32_MAX) [[unlikely]] {
    Decimal spread_out = *this;
    spread_out.spread();
    const std::string& digits = spread_out.digits_;
    put_digits(out, *this, digits.size(), [&](std::size_t place) { return place < digits.size() ? digits[place] : 0; });
    return;
  }
  std::size_t count = 1;
  while (magnitude >= kPowers[count]) ++count;
  // Dividing 32 bits by 10 is a multiplication in every engine.
  auto rest = static_cast<std::uint32_t>(magnitude);
  put_digits(out, *this, count, [&](std::size_t /*place*/) { return std::exchange(rest, rest / 10) % 10; });
}

std::string Decimal::text() const {
  Buffer out;
  append_to(out);
  return std::string(out.view());
}

}  // namespace rowtree
