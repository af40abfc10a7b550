#include "formats/csv/scanner.h"

#include <gtest/gtest.h>

#include <array>
#include <random>
#include <string>
#include <string_view>
#include <utility>

namespace rowtree::csv {
namespace {

/// Rows as "line:[cell][cell] ", with "!" after a malformed one, and an error's code and place at the end.
std::string scan(std::string_view text, const Dialect& dialect, const Limits& limits, std::size_t first,
                 std::size_t later) {
  Input input;
  Row row;
  Scanner scanner(input, dialect, limits, row);
  std::string rows;
  try {
    for (Status read = Status::row; read != Status::end;) {
      read = scanner.next();
      if (read == Status::row) {
        rows += concat({row.line, ":"});
        for (const std::string_view cell : row.cells) rows += concat({"[", cell, "]"});
        rows += row.malformed_cell > 0 ? "! " : " ";
      } else if (text.empty()) {
        input.end();
      } else {
        const std::string_view chunk = text.substr(0, std::exchange(first, later));
        input.append(chunk);
        text.remove_prefix(chunk.size());
      }
    }
  } catch (const Error& error) {
    rows += concat({error.code, "@", error.position.line, ":", error.position.column});
  }
  return rows;
}

/// Also checks that every way to cut the text gives the same.
std::string scan(std::string_view text, const Dialect& dialect = {.delimiter = ","}, const Limits& limits = {}) {
  std::string whole = scan(text, dialect, limits, text.size(), 1);
  EXPECT_EQ(scan(text, dialect, limits, 1, 1), whole);
  for (std::size_t cut = 1; cut < text.size(); ++cut) EXPECT_EQ(scan(text, dialect, limits, cut, text.size()), whole);
  return whole;
}

TEST(CsvScanner, ReadsPlainAndQuotedCells) {
  EXPECT_EQ(scan("a,\"b,\"\"c\"\"\",\n\"\",\"\"\"\",é"), "1:[a][b,\"c\"][] 2:[][\"][é] ");
  EXPECT_EQ(scan("3\" oak,x\"\"y\n"), "1:[3\" oak][x\"\"y] ");
  EXPECT_EQ(scan(""), "");
}

TEST(CsvScanner, CountsLinesAsAnEditorDoes) {
  EXPECT_EQ(scan("\"a\r\nb\rc\nd\"\r\n\n  \t\re\rf"), "1:[a\r\nb\rc\nd] 7:[e] 8:[f] ");
}

TEST(CsvScanner, FindsCellsOnBothSidesOfABlockEdge) {
  for (std::size_t length = 58; length < 70; ++length) {
    const std::string cell(length, 'x');
    EXPECT_EQ(scan(concat({cell, "||\"q\"||z\r\nw"}), {.delimiter = "||"}), concat({"1:[", cell, "][q][z] 2:[w] "}));
  }
}

// Fed byte by byte, the scanner never has enough for a batch, so this compares its two lanes.
TEST(CsvScanner, ReadsTheSameInBatches) {
  constexpr std::array kCells{"", "x", " ", "some longer text", "\"\"", "\"a,b\"", "\"\"\"\"", "\"a\r\n\n\r\"\"b\r\""};
  constexpr std::array kSeparators{",", ",", ",", ",", "\n", "\r\n", "\r", "\r\n\r\n"};
  constexpr std::array kIrregular{"3\"", "\"a\" ", "\"a\"b"};
  std::mt19937 random(1);  // NOLINT(cert-msc32-c,cert-msc51-cpp): a test's seed.
  const auto pick = [&](const auto& list) { return list[random() % list.size()]; };
  for (int round = 0; round < 60; ++round) {
    std::string text;
    for (auto cells = random() % 1500; cells > 0; --cells) {
      text += concat({random() % 200 == 0 ? pick(kIrregular) : pick(kCells), pick(kSeparators)});
    }
    const Dialect dialect =
        round % 5 == 0 ? Dialect{.delimiter = ",", .quote = "", .escape = ""} : Dialect{.delimiter = ","};
    const Limits limits{.max_record_bytes = round % 7 == 0 ? 70U : 1000U, .max_columns = round % 3 == 0 ? 8U : 100U};
    const std::string bytewise = scan(text, dialect, limits, 1, 1);
    EXPECT_EQ(scan(text, dialect, limits, text.size(), 1), bytewise);
    EXPECT_EQ(scan(text, dialect, limits, 200, 333), bytewise);
  }
}

TEST(CsvScanner, TakesAnyDelimiterQuoteAndEscape) {
  EXPECT_EQ(scan("a|||b|c||", {.delimiter = "||"}), "1:[a][|b|c][] ");
  EXPECT_EQ(scan("´a§´´´§«§b", {.delimiter = "§", .quote = "´", .escape = "´"}), "1:[a§´][«][b] ");
  EXPECT_EQ(scan(R"("a\"b\\","c\d",e\)", {.delimiter = ",", .escape = "\\"}), R"(1:[a"b\][c\d][e\] )");
  EXPECT_EQ(scan("\"a,b\"", {.delimiter = ",", .quote = "", .escape = ""}), "1:[\"a][b\"] ");
}

TEST(CsvScanner, MarksTextAfterAClosingQuoteButNotSpaces) {
  EXPECT_EQ(scan("\"a\"  ,\"b\" \n\"c\"d,e\nf"), "1:[a][b] 2:[\"c\"d][e]! 3:[f] ");
}

TEST(CsvScanner, TrimsOutsideQuotesOnly) {
  EXPECT_EQ(scan(" a , \" b, \" ,\t", {.delimiter = ",", .trim = true}), "1:[a][ b, ][] ");
  EXPECT_EQ(scan("a\t\t b\n\t\n", {.delimiter = "\t", .trim = true}), "1:[a][][b] 2:[][] ");
}

TEST(CsvScanner, SkipsCommentsOnlyAtALinesStart) {
  EXPECT_EQ(scan("//\"x\r\n/a,//b\n\"\n//c\"\n//", {.delimiter = ",", .comment = "//"}), "2:[/a][//b] 3:[\n//c] ");
}

TEST(CsvScanner, TakesARareEndingOnlyIfItComesFirst) {
  for (const std::string_view ending : {"\f", "\u0085", "\u2028", "\u2029"}) {
    EXPECT_EQ(scan(concat({"€,°", ending, "\"b\"", ending, "c"})), "1:[€][°] 2:[b] 3:[c] ");
    EXPECT_EQ(scan(concat({"a\nb", ending, "c"})), concat({"1:[a] 2:[b", ending, "c] "}));
  }
}

TEST(CsvScanner, KeepsToOneEndingWhenAsked) {
  EXPECT_EQ(scan("a\r\nb\nc\rd\r\ne", {.delimiter = ",", .line_ending = LineEnding::first}),
            "1:[a] 2:[b\nc\rd] 5:[e] ");
  EXPECT_EQ(scan("a\r\nb", {.delimiter = ",", .line_ending = LineEnding::given, .given_ending = "\n"}),
            "1:[a\r] 2:[b] ");
}

TEST(CsvScanner, NamesThePlaceOfAFault) {
  EXPECT_EQ(scan("a\n\"b\nç\",\"d\ne"), "1:[a] CSV_UNCLOSED_QUOTE@3:4");
  EXPECT_EQ(scan("a\n\"b\né\xFF\""), "1:[a] SOURCE_ENCODING@3:2");
  EXPECT_EQ(scan("a\nb\xC3"), "1:[a] SOURCE_ENCODING@2:2");
}

TEST(CsvScanner, AcceptsExactlyItsLimits) {
  EXPECT_EQ(scan("a,b\r\na,b,c", {.delimiter = ","}, {.max_columns = 2}), "1:[a][b] LIMIT_COLUMNS@2:1");
  EXPECT_EQ(scan("abcd\r\nabcde\n", {.delimiter = ","}, {.max_record_bytes = 4}), "1:[abcd] LIMIT_RECORD_BYTES@2:1");
  EXPECT_EQ(scan("a,\"b\nc\nd\ne\nf\ng\nh\n", {.delimiter = ","}, {.max_record_bytes = 4}), "LIMIT_RECORD_BYTES@1:3");
}

}  // namespace
}  // namespace rowtree::csv
