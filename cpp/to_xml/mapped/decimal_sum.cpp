// Speed: warm
#include "to_xml/mapped/decimal_sum.h"

#include <algorithm>

namespace rowtree::generate {
namespace {

bool is_digits(std::string_view text) {
  return std::ranges::all_of(text, [](char byte) { return byte >= '0' && byte <= '9'; });
}

int digit_at(const std::string& digits, std::size_t place) { return place < digits.size() ? digits[place] : 0; }

}  // namespace

Decimal::Decimal(std::string_view text) : is_negative(text.starts_with('-')) {
  if (is_negative || text.starts_with('+')) text.remove_prefix(1);
  whole = text.substr(0, text.find('.'));
  if (whole.size() < text.size()) fraction = text.substr(whole.size() + 1);
}

bool Decimal::is_well_formed() const {
  return whole.size() + fraction.size() > 0 && is_digits(whole) && is_digits(fraction);
}

void DecimalSum::add(const Decimal& number) {
  if (number.fraction.size() > scale_) {
    positive_.insert(0, number.fraction.size() - scale_, 0);
    negative_.insert(0, number.fraction.size() - scale_, 0);
    scale_ = number.fraction.size();
  }
  std::string& total = number.is_negative ? negative_ : positive_;
  if (total.size() < scale_ + number.whole.size()) total.resize(scale_ + number.whole.size());
  std::size_t place = scale_ - number.fraction.size();
  int carry = 0;
  const auto add_digit = [&](int digit) {
    const int sum = total[place] + digit + carry;
    carry = sum >= 10 ? 1 : 0;
    total[place++] = static_cast<char>(sum - 10 * carry);
  };
  for (const std::string_view digits : {number.fraction, number.whole}) {
    for (std::size_t at = digits.size(); at-- > 0;) add_digit(digits[at] - '0');
  }
  while (carry != 0) {
    if (place == total.size()) total.push_back(0);
    add_digit(0);
  }
}

std::string DecimalSum::text() const {
  const std::size_t places = std::max({positive_.size(), negative_.size(), scale_ + 1});
  std::size_t top = places - 1;
  while (top > 0 && digit_at(positive_, top) == digit_at(negative_, top)) --top;
  const bool is_negative = digit_at(negative_, top) > digit_at(positive_, top);

  std::string text;
  int borrow = 0;
  for (std::size_t place = 0; place < places; ++place) {
    if (place == scale_ && scale_ > 0) text.push_back('.');
    const int difference = digit_at(positive_, place) - digit_at(negative_, place);
    const int digit = (is_negative ? -difference : difference) - borrow;
    borrow = digit < 0 ? 1 : 0;
    text.push_back(static_cast<char>('0' + digit + 10 * borrow));
  }
  const std::size_t shortest = scale_ > 0 ? scale_ + 2 : 1;
  while (text.size() > shortest && text.back() == '0') text.pop_back();
  if (is_negative) text.push_back('-');
  std::ranges::reverse(text);
  return text;
}

}  // namespace rowtree::generate
