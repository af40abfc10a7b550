// Numbers as people and spreadsheets spell them, read exactly: no value passes through a double.
#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>
#include <string_view>

#include "base/buffer.h"
#include "base/hints.h"
#include "base/text.h"
#include "values/spelling.h"

namespace rowtree::table {

enum class Plain : std::uint8_t { no, integer, decimal };

/// The usual case, which needs no reading: `text` is as `read_number` would write it, a JavaScript number keeps it,
/// and `decimal_mark` leaves no doubt about it.
ROWTREE_INLINE Plain plain_number(PaddedView text, char decimal_mark) {
  constexpr std::size_t kAlwaysKept = 15;
  if (text.empty() || text.size() > kAlwaysKept) return Plain::no;
  // By masks, since the count of digits is too random for a loop's branch.
  const std::uint32_t end = 1U << text.size();
  const std::uint32_t sign = text.front() == '-' ? 1 : 0;
  const std::uint32_t others = (simd::bitmask(simd::load(text.data()) - '0' > 9) & (end - 1)) ^ sign;
  const auto point = static_cast<std::size_t>(std::countr_zero(others | end));
  const std::size_t whole = point - sign;
  if (whole == 0 || (text[sign] == '0' && whole > 1)) return Plain::no;
  if (others == 0) return Plain::integer;
  const std::size_t decimals = text.size() - point - 1;
  const bool may_be_thousands = decimal_mark == 0 && decimals == 3 && whole <= 3;
  const bool has_one_point = std::has_single_bit(others) && text[point] == '.' && decimal_mark != ',';
  return has_one_point && decimals > 0 && !may_be_thousands ? Plain::decimal : Plain::no;
}

/// Appends `text`, which has no outer spaces, in the form `-1234.50`: no grouping, plus sign, leading zero or
/// exponent, and as many decimals as were written. Appends nothing unless the number is read.
Fit read_number(std::string_view text, char decimal_mark, Buffer& out);

/// The same for a number that may have a unit or a currency. With a currency it is at best `Fit::loose`.
Fit read_number(std::string_view text, const Spelling& spelling, Buffer& out);

/// Whether a JavaScript number gives back every digit of what `read_number` wrote.
bool fits_double(std::string_view number);

}  // namespace rowtree::table
