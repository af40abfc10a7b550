// Exact decimal numbers of any length, spelled as `xs:decimal` spells them.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "base/buffer.h"

namespace rowtree {

constexpr std::string_view without_trailing_zeros(std::string_view digits) {
  return digits.substr(0, digits.find_last_not_of('0') + 1);
}

/// Views of a number's spelling: enough to check and compare it, at no cost for its length.
struct DecimalParts {
  /// Never set for zero.
  bool is_negative = false;
  /// Without leading zeros.
  std::string_view whole;
  /// Without trailing zeros.
  std::string_view fraction;
  /// The decimals as written.
  std::size_t scale = 0;
};

/// Removes a decimal from the front of `rest`. False if there is none.
bool take_decimal(std::string_view& rest, DecimalParts& parts);
inline DecimalParts parts_of(std::string_view text) {
  DecimalParts parts;
  take_decimal(text, parts);
  return parts;
}
/// Below, at or above 0, as `left` is less than, equal to or greater than `right`.
int compare(const DecimalParts& left, const DecimalParts& right);

enum class Rounding : std::uint8_t { half_away, away, toward_zero };

/// Remembers how many decimals it has: 1.50 stays 1.50. Up to 18 digits it is a machine word, and allocates nothing.
class Decimal {
 public:
  /// `units` has at most 18 digits, of which the last `scale` are decimals.
  Decimal(std::int64_t units = 0, std::size_t scale = 0) : units_(units), scale_(scale) {}
  /// `text` is well formed.
  explicit Decimal(std::string_view text);

  /// As the constructor and `=`, but keeping its memory.
  void assign(std::int64_t units, std::size_t scale) {
    units_ = units;
    scale_ = scale;
    digits_.clear();
  }
  void assign(const Decimal& other) {
    assign(other.units_, other.scale_);
    if (!other.digits_.empty()) digits_ = other.digits_;
  }

  /// A sum and a difference keep the longer fraction, and a product all its digits.
  Decimal& operator+=(const Decimal& other);
  Decimal& operator-=(const Decimal& other);
  Decimal& operator*=(const Decimal& other);
  /// Drops what lies beyond `most_decimals`. `divisor` is not zero.
  void divide(const Decimal& divisor, std::size_t most_decimals);
  /// To exactly so many decimals. Below 0, to tens, hundreds and so on.
  void round(int decimals, Rounding rounding);
  void drop_trailing_zeros();
  void negate() { units_ = -units_; }
  friend int compare(const Decimal& left, const Decimal& right);

  [[nodiscard]] bool is_zero() const { return units_ == 0; }
  [[nodiscard]] std::size_t scale() const { return scale_; }
  /// `digits` is more than 18.
  [[nodiscard]] bool is_longer_than(std::size_t digits) const { return digits_.size() > digits || scale_ > digits; }
  /// Nothing if it has a fraction, or more than 18 digits.
  [[nodiscard]] std::optional<std::int64_t> as_integer() const {
    return scale_ == 0 && digits_.empty() ? units_ : as_integer_with_care();
  }
  /// What the constructor takes with `scale`. Nothing if it has more than 18 digits.
  [[nodiscard]] std::optional<std::int64_t> units() const {
    return digits_.empty() ? std::optional(units_) : std::nullopt;
  }
  [[nodiscard]] bool is_negative() const { return units_ < 0; }
  [[nodiscard]] std::size_t allocated_bytes() const { return digits_.size(); }
  void append_to(Buffer& out) const;
  [[nodiscard]] std::string text() const;

 private:
  /// Moves the value into `digits_`, and back if it fits.
  void spread();
  void pack();
  [[nodiscard]] std::optional<std::int64_t> as_integer_with_care() const;
  void add_long(Decimal other);
  void multiply_long(Decimal other);
  void divide_long(Decimal divisor, std::size_t decimals);
  /// Adds zeros behind the digits.
  void shift_left(std::size_t places);

  /// The value times 10 to the `scale_`, or only its sign while there are `digits_`.
  std::int64_t units_ = 0;
  std::size_t scale_ = 0;
  /// Digit values, least significant first.
  std::string digits_;
};

/// Keeping the signs apart spares borrowing, so that adding a number takes time for its own digits only.
struct DecimalSum {
  void add(const Decimal& number) { (number.is_negative() ? negative : positive) += number; }
  [[nodiscard]] Decimal total() const { return Decimal(positive) += negative; }
  [[nodiscard]] std::size_t allocated_bytes() const { return positive.allocated_bytes() + negative.allocated_bytes(); }

  Decimal positive;
  Decimal negative;
};

}  // namespace rowtree
