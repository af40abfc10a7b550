// Speed: warm
#include "formats/sheet/stored_number.h"

#include <algorithm>
#include <array>
#include <charconv>

#include "base/text.h"
#include "formats/sheet/serial.h"

namespace rowtree::sheet {
namespace {

constexpr std::uint64_t kMostUnits = 1'000'000'000'000'000'000;
constexpr std::uint64_t kMostShownUnits = 999'999'999'999'999;
constexpr std::int64_t kWidestExponent = 350;

bool take_minus(std::string_view& rest) { return !take(rest, '+') && take(rest, '-'); }

void append_zeros(Buffer& out, std::int64_t count) {
  for (; count > 0; --count) out.push('0');
}

}  // namespace

std::optional<StoredNumber> StoredNumber::read(std::string_view text) {
  StoredNumber number;
  number.is_negative_ = take_minus(text);
  const std::string_view whole = take_digits(text);
  const std::string_view fraction = take(text, '.') ? take_digits(text) : std::string_view();
  if (whole.empty() && fraction.empty()) return {};
  if (take(text, 'E') || take(text, 'e')) {
    const bool is_small = take_minus(text);
    const std::string_view digits = take_digits(text);
    if (digits.empty()) return {};
    number.exponent_ = static_cast<std::int64_t>(number_up_to(digits, INT32_MAX)) * (is_small ? -1 : 1);
  }
  number.exponent_ -= static_cast<std::int64_t>(fraction.size());
  for (const std::string_view digits : {whole, fraction}) {
    for (const char digit : digits) {
      if (number.units_ >= kMostUnits)
        ++number.exponent_;
      else
        number.units_ = number.units_ * 10 + static_cast<std::uint64_t>(digit - '0');
    }
  }
  if (number.units_ == 0) number = {};
  if (!text.empty() || number.exponent_ > kWidestExponent || number.exponent_ < -kWidestExponent) return {};
  return number;
}

bool StoredNumber::is_canonical(std::string_view text) {
  if (text == "0") return true;
  take(text, '-');
  if (text.empty() || text.size() > kSignificantDigits) return false;
  const char* const end = text.data() + text.size();
  const char* const point = std::find_if_not(text.data(), end, is_digit);
  if (point == end) return text.front() != '0';
  const bool has_plain_whole = point == text.data() + 1 || text.front() > '0';
  return *point == '.' && has_plain_whole && text.back() > '0' && std::all_of(point + 1, end, is_digit);
}

void StoredNumber::append_to(Buffer& out, std::size_t shown_decimals) const {
  std::uint64_t units = units_;
  std::int64_t exponent = exponent_;
  bool rounds_up = false;
  const std::int64_t last_shown = -static_cast<std::int64_t>(shown_decimals);
  for (; units > kMostShownUnits && exponent < last_shown; units /= 10, ++exponent) rounds_up = units % 10 >= 5;
  if (rounds_up) ++units;
  for (; exponent < 0 && units % 10 == 0; units /= 10) ++exponent;

  std::array<char, sizeof "18446744073709551615"> spelled{};
  const std::string_view digits(spelled.data(),
                                std::to_chars(spelled.data(), spelled.data() + spelled.size(), units).ptr);
  const std::int64_t point = std::ssize(digits) + exponent;
  const std::string_view whole = digits.substr(0, static_cast<std::size_t>(std::max<std::int64_t>(point, 0)));
  if (is_negative_) out.push('-');
  out.append(whole.empty() ? "0" : whole);
  append_zeros(out, exponent);
  if (exponent >= 0) return;
  out.push('.');
  append_zeros(out, -point);
  out.append(digits.substr(whole.size()));
}

double StoredNumber::approximation() const {
  double scale = 1;
  for (std::int64_t left = std::max(exponent_, -exponent_); left > 0; --left) scale *= 10;
  const double size = exponent_ < 0 ? static_cast<double>(units_) / scale : static_cast<double>(units_) * scale;
  return is_negative_ ? -size : size;
}

std::optional<std::int64_t> StoredNumber::milliseconds() const {
  constexpr double kMostDays = 1e7;
  const double days = is_negative_ ? -approximation() : approximation();
  if (days > kMostDays) return {};
  const double exact = days * kMillisecondsPerDay;
  const auto whole = static_cast<std::int64_t>(exact);
  const std::int64_t rounded = exact - static_cast<double>(whole) < 0.5 ? whole : whole + 1;
  return is_negative_ ? -rounded : rounded;
}

}  // namespace rowtree::sheet
