// Speed: hot
#include <cstdlib>

#include "base/hints.h"
#include "stages/formula/operations.h"

namespace rowtree::formula {
namespace {

constexpr std::size_t kQuotientDecimals = 20;

[[noreturn]] ROWTREE_COLD void refuse_length() {
  refuse({"it makes a number of more than ", kMostDigits, " digits"}, "LIMIT_FORMULA");
}

const Datum* give_number(Term& term) {
  if (term.datum.number.is_longer_than(kMostDigits)) refuse_length();
  return &term.datum;
}

/// With the sign of the divisor, as in a spreadsheet.
ROWTREE_APART void take_remainder(Decimal& number, const Decimal& divisor) {
  Decimal multiple = number;
  multiple.divide(divisor, 0);
  multiple *= divisor;
  number -= multiple;
  if (!number.is_zero() && number.is_negative() != divisor.is_negative()) number += divisor;
}

/// A blank that is added to a number or taken from one is 0. Any other arithmetic on it gives a blank.
ROWTREE_APART const Datum* with_blank(Term& term, const Datum* left, const Datum* right) {
  if (left == right || (term.variant != '+' && term.variant != '-')) return nullptr;
  term.datum.number.assign((left != nullptr ? left : right)->number);
  if (left == nullptr && term.variant == '-') term.datum.number.negate();
  return &term.datum;
}

}  // namespace

void take_quotient(Decimal& number, const Decimal& divisor) {
  number.divide(divisor, kQuotientDecimals + 1);
  if (number.scale() > kQuotientDecimals) number.round(kQuotientDecimals, Rounding::half_away);
  number.drop_trailing_zeros();
}

std::int64_t whole_number(const Decimal& number) {
  const std::optional<std::int64_t> whole = number.as_integer();
  if (!whole) refuse({excerpt(number.text()), " is not a whole number of at most 18 digits"});
  return *whole;
}

const Datum* arithmetic(Term& term) {
  const Datum* left = term.operand(0);
  const Datum* right = term.operand(1);
  if (left == nullptr || right == nullptr) return with_blank(term, left, right);
  Decimal& number = term.datum.number;
  number.assign(left->number);
  if (term.variant == '*') {
    number *= right->number;
  } else if (term.variant == '+') {
    number += right->number;
  } else if (term.variant == '-') {
    number -= right->number;
  } else if (right->number.is_zero()) {
    refuse({"it divides by zero"});
  } else if (term.variant == '/') {
    take_quotient(number, right->number);
  } else {
    take_remainder(number, right->number);
  }
  return give_number(term);
}

const Datum* negative(Term& term) {
  const Datum* value = term.operand(0);
  if (value == nullptr || (term.variant == 1 && !value->number.is_negative())) return value;
  term.datum.number.assign(value->number);
  term.datum.number.negate();
  return &term.datum;
}

const Datum* rounding(Term& term) {
  const Datum* value = term.operand(0);
  const Datum* decimals = term.operands.size() > 1 ? term.operand(1) : value;
  if (value == nullptr || decimals == nullptr) return nullptr;
  const std::int64_t places = term.operands.size() > 1 ? whole_number(decimals->number) : 0;
  if (std::abs(places) > std::int64_t{kMostDigits}) refuse_length();
  term.datum.number.assign(value->number);
  term.datum.number.round(static_cast<int>(places), static_cast<Rounding>(term.variant));
  return give_number(term);
}

}  // namespace rowtree::formula
