#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <string>
#include <string_view>

#include "formats/json/keys.h"
#include "formats/json/numbers.h"
#include "support/run_job.h"

namespace rowtree::json {
namespace {

using ::testing::HasSubstr;
using ::testing::StartsWith;

testing::Outcome copy(std::string_view text, const char* to, Value options = Value::object()) {
  return testing::run_job_every_way("copy-json", options.add("inputFormat", "json").add("to", to), text);
}

std::string error_of(std::string_view text, Value options = Value::object()) {
  return copy(text, "jsonl", std::move(options)).fingerprint();
}

TEST(JsonReader, CopiesEveryTokenAsWritten) {
  const std::string line = R"({"a\u0062":[1.50,-0,1E+2,[],[[true]],{}],"":[],"a":null,"a":"\ud800\/é"})";
  EXPECT_EQ(copy(line, "jsonl").output, line + "\n");
}

TEST(JsonReader, TellsOneArrayFromLinesOfArrays) {
  EXPECT_EQ(copy("[1, \"]\"]\n", "jsonl").output, "1\n\"]\"\n");
  EXPECT_EQ(copy("[1, \"]\"]\n[]\n7", "jsonl").output, "[1,\"]\"]\n[]\n7\n");
}

TEST(JsonReader, PlacesErrorsByLineAndColumn) {
  EXPECT_THAT(error_of("[\n {\"é\": 1,}\n]"), StartsWith("JSON_SYNTAX at 2:10,"));
  EXPECT_THAT(error_of("{\"a\": 007}"), StartsWith("JSON_SYNTAX at 1:7,"));
  EXPECT_THAT(error_of("{\"a\": \"\\q\"}"), StartsWith("JSON_SYNTAX at 1:9,"));
  EXPECT_THAT(error_of("{\"a\":1}\r\n{\"a\":12"), StartsWith("JSON_TRUNCATED at 2:8,"));
  EXPECT_THAT(error_of("[\"a\xFF\"]"), StartsWith("SOURCE_ENCODING at 1:4,"));
  EXPECT_THAT(copy(R"({"a":{"#prolog":"<!DOCTYPE a><b/>"}})", "xml").fingerprint(), StartsWith("JSON_BAD_PROLOG"));
}

TEST(JsonReader, KeepsToTheLimits) {
  EXPECT_THAT(error_of(R"({"a":[{}]})", Value::object({{"maxDepth", 2}})), StartsWith("LIMIT_DEPTH at 1:7,"));
  EXPECT_THAT(error_of(R"(["0123456789"])", Value::object({{"maxRecordBytes", 11}})), StartsWith("LIMIT_RECORD_BYTES"));
}

TEST(JsonReader, SaysWhatAnOutputCannotHold) {
  const Value for_parsing = Value::object({{"isForParsing", true}});
  EXPECT_THAT(copy(R"({"a":1,"\u0061":2})", "jsonl", for_parsing).events, HasSubstr("JSON_DUPLICATE_KEY"));
  EXPECT_EQ(copy(R"([{"a":{"a":1}},{"a":2}])", "jsonl", for_parsing).events, "");
  EXPECT_THAT(copy(R"(["\ud83d"])", "xml").events, HasSubstr("JSON_LONE_SURROGATE"));
  EXPECT_THAT(copy("[9007199254740993]", "jsonl", for_parsing).events, HasSubstr("JSON_NUMBER_ROUNDED"));
}

TEST(JsonNumbers, FitADoubleUnlessTooLongOrOutOfRange) {
  for (const char* kept : {"9007199254740991", "0.10000000000000001", "1.7976931348623157e308", "5e-324", "0e999"}) {
    EXPECT_FALSE(is_too_long_for_double(kept)) << kept;
  }
  for (const char* rounded : {"-9007199254740993", "0.123456789012345678", "1.8e308", "1e309", "1e-400"}) {
    EXPECT_TRUE(is_too_long_for_double(rounded)) << rounded;
  }
}

TEST(JsonKeys, BecomeStepsAndColumnNames) {
  EXPECT_EQ(as_element_syntax("/data/line items[unit name='a/b'][2]/@id"),
            "/json/data/'line items'['unit name'='a/b'][2]/'@id'");
  EXPECT_EQ(as_element_syntax("/json/a, //b c, /'x,y'", true), "/json/a,//'b c',/json/'x,y'");
  EXPECT_EQ(column_name("/json/'it''s'/'a/b'[2]"), "/it's/a/b[2]");
}

}  // namespace
}  // namespace rowtree::json
