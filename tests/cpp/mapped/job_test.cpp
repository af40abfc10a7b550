#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "support/run_job.h"

namespace rowtree::testing {
namespace {

using ::testing::EndsWith;
using ::testing::HasSubstr;

constexpr const char* kSchema = R"(<schema xmlns="http://www.w3.org/2001/XMLSchema"><element name="r"><complexType>
  <sequence><element name="group" maxOccurs="unbounded"><complexType>
    <choice maxOccurs="unbounded"><element name="in" type="decimal"/><element name="out" type="decimal"/></choice>
    <attribute name="day" type="date"/><attribute name="sum" type="decimal"/>
  </complexType></element></sequence></complexType></element></schema>)";

Value ledger_options() {
  return Value::object({
      {"schemas", Value::object({{"ledger.xsd", kSchema}})},
      {"links", Value::object({{"group/@sum", Value::object({{"sum", "in"}})}})},
      {"autoLink", true},
      {"rowElement", Value::array({"group/in", "group/out"})},
      {"onInvalidRow", "warn"},
  });
}

constexpr std::string_view kTable = "day;in;out\n13.1.2027;1,5;\n14.1.2027;;2\nsoon;1;\n2027-01-13;2;3\n";

TEST(GenerateJob, GroupsUnsortedRowsHoweverTheyAreCut) {
  const Outcome outcome = run_job_every_way("generate", ledger_options(), kTable);
  EXPECT_THAT(outcome.output,
              EndsWith(R"(<r><group day="2027-01-13" sum="3.5"><in>1.5</in><in>2</in><out>3</out></group>)"
                       R"(<group day="2027-01-14" sum="0"><out>2</out></group></r>)"));
  EXPECT_THAT(outcome.events, HasSubstr(R"("text":"soon;1;")"));
}

}  // namespace
}  // namespace rowtree::testing
