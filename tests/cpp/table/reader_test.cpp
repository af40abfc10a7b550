#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <string>
#include <vector>

#include "jobs/table_settings.h"
#include "support/run_job.h"

namespace rowtree::table {
namespace {

using rowtree::testing::run_job_every_way;

Value field(const char* name, int key) { return Value::object({{"name", name}, {"key", key}}); }

Value nested(const char* style) {
  const Value top = Value::object({{"value", "H"}, {"fields", Value::array({field("t", 0), field("id", 1)})}});
  const Value child = Value::object(
      {{"value", "D"}, {"parent", "H"}, {"fields", Value::array({field("t", 0), field("id", 1), field("n", 2)})}});
  const Value hierarchy =
      Value::object({{"style", style}, {"recordTypeField", 1}, {"recordTypes", Value::array({top, child})}});
  return Value::object({{"hierarchy", hierarchy}, {"onInvalidRow", "warn"}, {"delimiter", ","}, {"to", "xml"}});
}

TEST(TableReader, HeldRowsComeBackWhateverTheChunks) {
  const Value options =
      Value::object({{"to", "jsonl"}, {"types", "detect"}, {"sampleRows", 2}, {"onInvalidRow", "warn"}});
  const auto outcome = run_job_every_way("convert", options, "Title\na;b\n\"é\"\"\";1,5\n;2\nx\n\"y\nz\";3,25");
  EXPECT_EQ(outcome.output, "{\"a\":\"é\\\"\",\"b\":1.5}\n{\"a\":\"\",\"b\":2}\n{\"a\":\"y\\nz\",\"b\":3.25}\n");
  EXPECT_THAT(outcome.events, ::testing::HasSubstr(R"("line":5,"endLine":5,"text":"x")"));
}

TEST(TableReader, KeyedRowsNestWhateverTheChunks) {
  EXPECT_THAT(run_job_every_way("convert", nested("keyed"), "H,a\nH,b\nD,a,1\n").output,
              ::testing::EndsWith("<H><t>H</t><id>a</id><D><t>D</t><id>a</id><n>1</n></D></H>"
                                  "<H><t>H</t><id>b</id></H></rows>"));
}

TEST(TableReader, ACallersRejectionTakesTheDescendantsAlong) {
  for (const char* style : {"ordered", "keyed"}) {
    rowtree::testing::AsciiHost host;
    const Value options = nested(style);
    Ports ports({}, host);
    ports.input.restart({.format = "csv"});
    const auto table =
        open_table(options, ports, read_table_settings(options, ports), open_rows(options, ports, ports.input));
    Reader& reader = *table;
    for (int pass = 0; pass < 2; ++pass) {
      ports.input = Input("H,a\nD,a,1\nH,b\nD,b,1\n");
      std::vector<std::string> seen;
      for (Status next = reader.next(); next != Status::end; next = reader.next()) {
        if (next != Status::row) continue;
        seen.emplace_back(reader.record().row->text);
        if (seen.back() == "H,a") reader.reject({.code = "TEST", .cause = "not wanted"});
      }
      EXPECT_THAT(seen, ::testing::ElementsAre("H,a", "H,b", "D,b,1"));
      reader.restart();
    }
  }
}

}  // namespace
}  // namespace rowtree::table
