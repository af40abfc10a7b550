#include "base/decimal.h"

#include <gtest/gtest.h>

#include <initializer_list>

namespace rowtree {
namespace {

std::string sum_of(std::initializer_list<std::string_view> numbers) {
  DecimalSum sum;
  for (const std::string_view number : numbers) sum.add(Decimal(number));
  return sum.total().text();
}

TEST(DecimalSum, IsExactAndKeepsTheLongestFraction) {
  EXPECT_EQ(sum_of({}), "0");
  EXPECT_EQ(sum_of({"0.1", "0.2"}), "0.3");
  EXPECT_EQ(sum_of({"1.5", "2", "0.500"}), "4.000");
  EXPECT_EQ(sum_of({"007", "+.5"}), "7.5");
}

TEST(DecimalSum, CarriesAndBorrowsPastAnyMachineWord) {
  const std::string nines(60, '9');
  EXPECT_EQ(sum_of({nines, "0.9", "0.1"}), "1" + std::string(60, '0') + ".0");
  EXPECT_EQ(sum_of({"1" + std::string(60, '0'), "-1"}), nines);
}

TEST(DecimalSum, HasASignOnlyBelowZero) {
  EXPECT_EQ(sum_of({"1", "-1.25"}), "-0.25");
  EXPECT_EQ(sum_of({"-1.0", "1"}), "0.0");
  EXPECT_EQ(sum_of({"-0"}), "0");
}

}  // namespace
}  // namespace rowtree
