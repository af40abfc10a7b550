// Numbers as people and spreadsheets spell them, read exactly: no value passes through a double.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>

#include "base/buffer.h"
#include "base/text.h"
#include "table/spelling.h"

namespace rowtree::table {

enum class Plain : std::uint8_t { no, integer, decimal };

/// The usual case, which needs no reading: `text` is as `read_number` would write it, a JavaScript number keeps it,
/// and `decimal_mark` leaves no doubt about it.
inline Plain plain_number(std::string_view text, char decimal_mark) {
  constexpr std::size_t kAlwaysKept = 15;
  if (text.empty() || text.size() > kAlwaysKept) return Plain::no;
  const char* const end = text.data() + text.size();
  const char* const digits = text.data() + (text.front() == '-' ? 1 : 0);
  const char* at = digits;
  while (at < end && is_digit(*at)) ++at;
  const std::ptrdiff_t whole = at - digits;
  if (whole == 0 || (whole > 1 && *digits == '0')) return Plain::no;
  if (at == end) return Plain::integer;
  const bool may_be_thousands = decimal_mark == 0 && end - at == 4 && whole <= 3;
  if (*at != '.' || at + 1 == end || decimal_mark == ',' || may_be_thousands) return Plain::no;
  ++at;
  while (at < end && is_digit(*at)) ++at;
  return at == end ? Plain::decimal : Plain::no;
}

/// Appends `text`, which has no outer spaces, in the form `-1234.50`: no grouping, plus sign, leading zero or
/// exponent, and as many decimals as were written. Appends nothing unless the number is read.
Fit read_number(std::string_view text, char decimal_mark, Buffer& out);

/// The same for a number that may have a unit or a currency. With a currency it is at best `Fit::loose`.
Fit read_number(std::string_view text, const Spelling& spelling, Buffer& out);

/// Whether a JavaScript number gives back every digit of what `read_number` wrote.
bool fits_double(std::string_view number);

}  // namespace rowtree::table
