#include <gtest/gtest.h>

#include <string>
#include <string_view>

#include "base/text.h"
#include "values/numbers.h"
#include "values/types.h"

namespace rowtree::table {
namespace {

std::string canonical(Type type, std::string_view text, const Spelling& spelling = {}) {
  Buffer out("kept ");
  const Fit fit = read_value(type, text, spelling, out);
  if (is_read(fit)) return std::string(out.view().substr(5));
  EXPECT_EQ(out.view(), "kept ");
  return fit == Fit::ambiguous ? "ambiguous" : "wrong";
}

TEST(TableValues, NumbersKeepEveryDigit) {
  EXPECT_EQ(canonical(Type::decimal, "-123.456.789.012.345.678.901,2300"), "-123456789012345678901.2300");
  EXPECT_EQ(canonical(Type::decimal, "000.50"), "0.50");
  EXPECT_EQ(canonical(Type::integer, "000"), "0");
  EXPECT_EQ(canonical(Type::decimal, ",5"), "0.5");
}

TEST(TableValues, ExponentsMoveThePoint) {
  EXPECT_EQ(canonical(Type::decimal, "1.25e1"), "12.5");
  EXPECT_EQ(canonical(Type::decimal, "1,25E+4"), "12500");
  EXPECT_EQ(canonical(Type::decimal, "12.5e-2"), "0.125");
  EXPECT_EQ(canonical(Type::decimal, "1.5e-3"), "0.0015");
  EXPECT_EQ(canonical(Type::decimal, "0.05e1"), "0.5");
  EXPECT_EQ(canonical(Type::decimal, "0e5"), "0");
}

TEST(TableValues, GroupsAreThreeDigitsBehindOneSeparator) {
  for (const char* text :
       {"1,23.4", "1234,567.8", "1,234 567.8", "0,123.4", "1.2.3", "-", ".", "()", "1e", "1 ", "--1"}) {
    EXPECT_EQ(canonical(Type::decimal, text), "wrong") << text;
  }
  EXPECT_EQ(canonical(Type::decimal, "1.234"), "ambiguous");
  EXPECT_EQ(canonical(Type::decimal, "0.234"), "0.234");
  EXPECT_EQ(canonical(Type::decimal, "1234,567"), "1234.567");
}

TEST(TableValues, DoublesEndAtTheLargestSafeInteger) {
  EXPECT_TRUE(fits_double("-9007199254740991"));
  EXPECT_FALSE(fits_double("9007199254740992"));
  EXPECT_FALSE(fits_double("4503599627370496.5"));
  EXPECT_TRUE(fits_double("1.500000000000000000000"));
}

TEST(TableValues, NoStartOfAMomentIsReadPastItsEnd) {
  for (const std::string_view whole :
       {"Mon, 2nd March 2026, 1:05:09.25 p.m. GMT+01:00", "2026年3月2日 13:05:09.25+0100"}) {
    for (std::size_t size = 1; size < whole.size(); ++size) {
      const std::string start = canonical(Type::date_time, std::string(whole.substr(0, size)));
      EXPECT_TRUE(start == "wrong" || start == "ambiguous" || start.starts_with("2026-03-02T")) << start;
    }
    EXPECT_EQ(canonical(Type::date_time, whole), "2026-03-02T13:05:09.25+01:00");
  }
}

TEST(TableValues, HeadingsFoldBeyondAscii) {
  EXPECT_EQ(folded(" ŁÓDŹ ЁЖ ΟΔΟΣ Straße\u00A0"), folded("łódź ёж οδος STRASSE"));
  EXPECT_NE(folded("é"), folded("e"));
}

}  // namespace
}  // namespace rowtree::table
