// Exact totals of any length.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>

namespace rowtree::generate {

/// A number as `xs:decimal` spells it, taken apart.
struct Decimal {
  explicit Decimal(std::string_view text);

  /// An optional sign, then at least one digit and at most one point.
  [[nodiscard]] bool is_well_formed() const;

  bool is_negative = false;
  std::string_view whole;
  std::string_view fraction;
};

constexpr std::string_view without_trailing_zeros(std::string_view digits) {
  return digits.substr(0, digits.find_last_not_of('0') + 1);
}

class DecimalSum {
 public:
  /// `number` is well formed. Takes time for its own digits only.
  void add(const Decimal& number);
  void add_one() { add(Decimal("1")); }
  /// With as many decimals as the longest fraction added; "0" when nothing was.
  [[nodiscard]] std::string text() const;
  [[nodiscard]] std::size_t digits() const { return positive_.size() + negative_.size(); }

 private:
  /// Digit values, least significant first. Keeping the signs apart leaves one subtraction for the end.
  std::string positive_;
  std::string negative_;
  std::size_t scale_ = 0;
};

}  // namespace rowtree::generate
