// Every job, and `convert` with every reader and writer, under the sanitizers.
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <string>
#include <vector>

#include "support/run_files.h"
#include "support/run_job.h"

namespace rowtree::testing {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;
using ::testing::Not;
using ::testing::Pair;

constexpr const char* kCsv = "item,qty\r\nLamp,3\r\n\"Desk, oak\",4\r\n";
constexpr const char* kXml =
    "<stock><row><item>Lamp</item><qty>3</qty></row><row><item>Desk, oak</item><qty>4</qty></row></stock>";
constexpr const char* kOrders =
    R"(<orders><order no="A"><line>Lamp</line><line>Desk</line></order><order no="B"><line>Bed</line></order></orders>)";
constexpr const char* kSchema = R"(<schema xmlns="http://www.w3.org/2001/XMLSchema"><element name="stock">
  <complexType><sequence><element name="row" maxOccurs="unbounded"><complexType><sequence>
    <element name="item" type="string"/><element name="qty" type="int"/>
  </sequence></complexType></element></sequence></complexType></element></schema>)";

Value to(const char* format) { return Value::object({{"to", format}, {"joinWith", "|"}}); }
Value with_schema() {
  return Value::object({{"schemas", Value::object({{"stock.xsd", kSchema}})}, {"autoLink", true}});
}
Value for_xml() { return Value::object({{"inputFormat", "xml"}, {"joinWith", "|"}}); }

Written convert(const Value& options, const std::vector<File>& files) { return run_files("convert", options, files); }

File written_as(const std::string& format, const Value& options, const std::vector<File>& files) {
  const Written written = convert(Value(options).set("to", format), files);
  return {"file", format == "jsonl" ? "json" : format, written.output, written.named};
}

TEST(ConvertJob, ATableGoesThroughEveryPairOfFormats) {
  const std::vector<std::string> formats{"csv", "xlsx", "xml", "json", "jsonl"};
  for (const Value& options : {to(""), to("").add("types", "detect").add("filter", "[qty] > 0")}) {
    for (const std::string& first : formats) {
      const File middle = written_as(first, options, {{"in", "csv", kCsv}});
      for (const std::string& second : formats) {
        EXPECT_EQ(convert(to("csv"), {written_as(second, options, {middle})}).output, kCsv) << first << ", " << second;
      }
    }
  }
}

TEST(ConvertJob, AFailedFileLeavesNoTraceInAnyFormat) {
  const std::vector<File> files{{"a", "csv", "item,qty\nLamp,3\n"},
                                {"bad", "csv", "item,qty\nBed,1\nCot,2\n\"open"},
                                {"b", "xml", "<s><r><qty>4</qty><item>Desk, oak</item></r></s>"}};
  const Value options = to("csv").add("mayBeMixed", true).add("nodePath", "//r");
  EXPECT_THAT(convert(options, files).errors, ElementsAre(Pair("bad", "CSV_UNCLOSED_QUOTE")));
  for (const char* format : {"csv", "xlsx", "xml", "json"}) {
    EXPECT_EQ(convert(to("csv"), {written_as(format, options, files)}).output, kCsv) << format;
  }
}

TEST(ConvertJob, DetectedTypesFitEveryFile) {
  const Written written =
      convert(to("jsonl").add("types", "detect"), {{"a", "csv", "id,n\n1,2\n"}, {"b", "csv", "N,id\n2.5,007\n"}});
  EXPECT_EQ(written.output, "{\"id\":\"1\",\"n\":2}\n{\"id\":\"007\",\"n\":2.5}\n");
}

TEST(ConvertJob, RelatedTablesAreWrittenSideBySide) {
  const Value options = to("csv").add("tables", "all").add("takesSeveral", true);
  const Written written = convert(options, {{"a", "xml", kOrders}});
  EXPECT_THAT(written.named.at("line"), HasSubstr("3,2,Bed\r\n"));
  const File workbook = written_as("xlsx", options, {{"a", "xml", kOrders}});
  EXPECT_EQ(convert(to("csv").add("sheet", "line"), {workbook}).output, written.named.at("line"));
}

TEST(ConvertJob, WritesObjectsAndTheCellsLayout) {
  const Value preview = to("objects").add("previewRows", 1).add("includePlace", true);
  EXPECT_THAT(run_job("convert", preview, kCsv).output, ::testing::AllOf(HasSubstr("Lamp"), Not(HasSubstr("oak"))));
  EXPECT_THAT(run_job_every_way("convert", to("cells"), kCsv).output, HasSubstr(R"(<C j="1">Desk, oak</C>)"));
}

TEST(GenerateJob, ReadsAWorkbookAndADocument) {
  for (const File& file : {written_as("xlsx", to(""), {{"in", "csv", kCsv}}), File{"in", "xml", kXml}}) {
    const Written written = run_files("generate", with_schema().add("joinWith", "|"), {file});
    EXPECT_THAT(written.errors, IsEmpty());
    EXPECT_THAT(written.output, ::testing::EndsWith(kXml));
  }
}

TEST(OtherJobs, GiveTheirResultsHoweverTheInputIsCut) {
  const auto output_of = [](const char* job, const Value& options, const char* input) {
    const Outcome outcome = run_job_every_way(job, options, input);
    EXPECT_FALSE(outcome.error) << job;
    return outcome.output;
  };
  EXPECT_THAT(output_of("split-xml", for_xml().add("nodePath", "//item"), kXml), HasSubstr("<item>Lamp</item>"));
  EXPECT_THAT(output_of("inspect-xml", for_xml().add("previewRows", 2).add("maxCandidates", 2), kXml),
              HasSubstr(R"({"row":["Lamp","3"]})"));
  EXPECT_THAT(output_of("validate-xml", with_schema().add("maxErrors", 5), kXml), HasSubstr(R"("errors":[])"));
  EXPECT_THAT(output_of("suggest-links", with_schema(), kCsv), HasSubstr(R"("row/qty":"qty")"));
  EXPECT_THAT(output_of("inspect-xsd", with_schema(), ""), HasSubstr("stock"));
  // Frames end wherever the job returns, so their bytes depend on the chunks.
  EXPECT_THAT(run_job("read-nested", for_xml(), kXml, 3).output, HasSubstr("Desk, oak"));
}

}  // namespace
}  // namespace rowtree::testing
