#include "xsd/regex/pattern.h"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <cstdint>
#include <initializer_list>
#include <string>
#include <string_view>

#include "base/error.h"
#include "support/run_job.h"

namespace rowtree::xsd {
namespace {

using ::testing::HasSubstr;
using Texts = std::initializer_list<std::string_view>;

void expect_matches(std::string_view source, Texts accepted, Texts refused) {
  testing::AsciiHost host;
  Pattern pattern(source, host);
  for (const std::string_view value : accepted) EXPECT_TRUE(pattern.matches(value)) << source << " on " << value;
  for (const std::string_view value : refused) EXPECT_FALSE(pattern.matches(value)) << source << " on " << value;
}

std::string fault_of(std::string_view source, std::string_view value = "") {
  testing::AsciiHost host;
  try {
    Pattern(source, host).matches(value);
  } catch (const Error& error) {
    return concat({error.code, ": ", error.cause});
  }
  return "";
}

std::string repeated(std::string_view text, int times) {
  std::string result;
  for (int i = 0; i < times; ++i) result += text;
  return result;
}

TEST(Pattern, MatchesTheWholeValue) {
  expect_matches("ab|c", {"ab", "c"}, {"", "abc", "xab", "ac"});
  expect_matches("", {""}, {"a"});
  expect_matches("a|", {"", "a"}, {"aa"});
  expect_matches("^a$", {"^a$"}, {"a"});
}

TEST(Pattern, Counts) {
  expect_matches("(ab){2,3}", {"abab", "ababab"}, {"ab", "abababab", "ababa"});
  expect_matches("a{2,}", {"aa", repeated("a", 500)}, {"a"});
  expect_matches("a{0}b", {"b"}, {"ab"});
  expect_matches("(a?b?){3}", {"", "bbb", "ababab"}, {"bbbb"});
  expect_matches("é{100}", {repeated("é", 100)}, {repeated("é", 99), repeated("é", 101)});
}

TEST(Pattern, KeepsACountAsValuesGrowPastIt) {
  testing::AsciiHost host;
  Pattern pattern("a{70,300}", host);
  for (std::size_t length = 0; length < 700; ++length) {
    EXPECT_EQ(pattern.matches(std::string(length, 'a')), length >= 70 && length <= 300) << length;
  }
}

TEST(Pattern, Classes) {
  expect_matches("[a-z-[aeiou-[e]]]+", {"xyz", "be"}, {"ba", "B"});
  expect_matches("[^a-c-[x]]", {"d", "\n"}, {"b", "x"});
  expect_matches(R"([-+\]a-]+)", {"-+]a"}, {"b", ","});
  expect_matches(R"([\w-.]+)", {"a-b.c"}, {"a_b", "a b"});
  expect_matches(R"(\i\c*)", {":a-1", "é"}, {"1a", "a b"});
  expect_matches(R"(\p{Lu}\P{Lu}[\S\t]\D)", {"Aa\tx"}, {"AA\tx", "Aa x", "Aax1"});
  expect_matches(R"([\p{IsBasicLatin}\p{IsGreek}]+)", {"aλ"}, {"é"});
  expect_matches(".", {"😀"}, {"\n", "\r", "ab"});
  expect_matches(R"(\/\$)", {"/$"}, {"/"});
}

TEST(Pattern, NamesWhatIsWrongWithIt) {
  EXPECT_THAT(fault_of("(a"), HasSubstr("XSD_PATTERN: the pattern \"(a\" lacks a )"));
  EXPECT_THAT(fault_of("a)"), HasSubstr("closes nothing"));
  EXPECT_THAT(fault_of("[a"), HasSubstr("lacks a ]"));
  EXPECT_THAT(fault_of("(?:a)"), HasSubstr("nothing to repeat"));
  EXPECT_THAT(fault_of("a{3,2}"), HasSubstr("has a count"));
  EXPECT_THAT(fault_of("[z-a]"), HasSubstr("has a range"));
  EXPECT_THAT(fault_of(R"(\bword)"), HasSubstr(R"(\b, which is not an escape)"));
  EXPECT_THAT(fault_of(R"(\p{IsKlingon})"), HasSubstr("IsKlingon"));
  EXPECT_THAT(fault_of(repeated("(", 100'000)), HasSubstr("nested too deeply"));
}

TEST(Pattern, NeverBacktracks) {
  const std::string letters(100'000, 'a');
  expect_matches("(a*)*b", {letters + "b"}, {letters});
  expect_matches("(a|aa)+b", {letters + "b"}, {letters});
  expect_matches(repeated("(", 100) + "a" + repeated(")+", 100), {letters}, {letters + "b"});
}

TEST(Pattern, HugeCountsCostOnlyWhatTheValueNeeds) {
  expect_matches(".{1,2000000000}", {"a", std::string(100'000, 'a')}, {""});
  expect_matches("((a{1,9999}){1,9999}){1,9999}", {"aaa"}, {"b"});
  expect_matches("a{99999999999999999999}", {}, {"aaa"});
  EXPECT_THAT(fault_of("(((a{1,50}){1,50}){1,50}){1,50}", std::string(60, 'a')), HasSubstr("LIMIT_PATTERN"));
}

TEST(Pattern, KeepsNestedCountsExactAtTheirEnd) {
  expect_matches("(.{0,100}){0,1000}", {std::string(100'000, 'a')}, {std::string(100'001, 'a')});
  expect_matches("(a|aa){1,20000}", {std::string(40'000, 'a')}, {std::string(40'001, 'a')});
}

TEST(Pattern, StaysRightWhenItsTableIsEmptied) {
  // Each arrangement of the last 21 letters is a state of its own.
  testing::AsciiHost host;
  Pattern pattern("[ab]*a[ab]{20}", host);
  std::uint32_t random = 1;
  for (int round = 0; round < 300; ++round) {
    std::string value;
    for (int i = 0; i < 120; ++i) {
      random = (random * 1'664'525) + 1'013'904'223;
      value += random >> 31U == 0 ? 'a' : 'b';
    }
    ASSERT_EQ(pattern.matches(value), value[value.size() - 21] == 'a') << value;
  }
}

TEST(Pattern, AsksTheHostOncePerCharacter) {
  struct CountingHost : Host {
    bool in_category(std::string_view /*category*/, char32_t /*character*/) override { return ++questions > 0; }
    std::optional<std::int32_t> zone_offset(std::string_view /*zone*/, std::int64_t /*seconds*/) override { return {}; }
    std::string change_case(std::string_view text, bool /*to_upper*/) override { return std::string(text); }
    std::int64_t now() override { return 0; }
    int questions = 0;
  } host;
  Pattern pattern(R"(\p{L}+\p{L})", host);
  EXPECT_TRUE(pattern.matches(repeated("aé語", 1000)));
  EXPECT_EQ(host.questions, 3);
}

}  // namespace
}  // namespace rowtree::xsd
