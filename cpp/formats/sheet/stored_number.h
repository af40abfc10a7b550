// A number as a sheet stores it: a double, spelled with up to 17 digits and perhaps an exponent.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string_view>

#include "base/buffer.h"
#include "base/text.h"

namespace rowtree::sheet {

/// What a spreadsheet keeps and shows. Further digits are the noise of binary fractions.
inline constexpr std::size_t kSignificantDigits = 15;

/// An index or a row's number. `otherwise` unless `text` is one to nine digits.
inline std::size_t small_number(std::string_view text, std::size_t otherwise) {
  if (text.empty() || text.size() > 9) return otherwise;
  std::size_t number = 0;
  for (const char digit : text) {
    if (!is_digit(digit)) return otherwise;
    number = number * 10 + static_cast<std::size_t>(digit - '0');
  }
  return number;
}

class StoredNumber {
 public:
  /// Nothing if `text` is no number, or is past a double's range.
  static std::optional<StoredNumber> read(std::string_view text);
  /// Whether `append_to` would give `text` again, as it does for nearly all numbers.
  static bool is_canonical(std::string_view text);

  /// As `-1234.5`, rounded to `kSignificantDigits`. No whole digit is rounded away, and none of `shown_decimals`.
  void append_to(Buffer& out, std::size_t shown_decimals = 0) const;
  /// Good enough to choose a format's section by.
  [[nodiscard]] double approximation() const;
  /// Taking it as days. Nothing if it is far beyond any date.
  [[nodiscard]] std::optional<std::int64_t> milliseconds() const;

 private:
  /// The value is `units_` times ten to the `exponent_`.
  std::uint64_t units_ = 0;
  std::int64_t exponent_ = 0;
  bool is_negative_ = false;
};

}  // namespace rowtree::sheet
