// What a cell's number format says that its number is (ECMA-376 part 1, 18.8.30 and 18.8.31).
#pragma once

#include <cstdint>
#include <string_view>

namespace rowtree::xlsx {

struct NumberFormat {
  enum class Shows : std::uint8_t {
    number,
    date,
    time,
    date_and_time,
    /// A date in some languages, and a time in others.
    date_or_time,
    /// Hours, minutes or seconds that go on past a day: `[h]:mm`.
    duration,
  };

  Shows shows = Shows::number;
  /// The length of a format of two or more zeros and nothing else.
  std::uint8_t padded_digits = 0;

  /// A format that workbooks use without spelling it.
  static NumberFormat built_in(std::uint64_t id);
  static NumberFormat spelled(std::string_view code);
};

}  // namespace rowtree::xlsx
