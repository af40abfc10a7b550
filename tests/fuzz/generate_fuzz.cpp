// The first three bytes choose the mapping and the chunk size, and the rest is the table.
#include <cstddef>
#include <cstdint>
#include <string_view>

#include "support/run_job.h"

namespace {

constexpr const char* kSchema = R"(<schema xmlns="http://www.w3.org/2001/XMLSchema"><element name="r"><complexType>
  <sequence><element name="total" type="decimal"/><element name="group" maxOccurs="9"><complexType><sequence>
    <element name="tax" type="decimal" minOccurs="0"/>
    <element name="line" maxOccurs="unbounded"><complexType>
      <choice><element name="n" type="decimal"/><element name="tag" type="NMTOKEN" maxOccurs="3"/></choice>
      <attribute name="at" type="int"/></complexType></element></sequence>
    <attribute name="day" type="date"/></complexType></element></sequence></complexType>
  <unique name="u"><selector xpath="group/line/tag"/><field xpath="."/></unique></element></schema>)";

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using rowtree::Value;
  if (size < 3) return 0;
  const auto is_set = [&](unsigned bit) { return ((data[0] | data[1] << 8U) >> bit & 1) != 0; };
  const auto formula = [](const char* text) { return Value::object({{"formula", text}}); };

  Value options = Value::object({{"root", "r"}, {"rowElement", "group/line"}, {"sampleRows", 5}});
  options.add("links", Value::object({
                           {"total", is_set(0) ? formula(R"(TOTAL("group/tax") + TOTAL("group/line/n"))")
                                               : Value::object({{"sum", "n"}})},
                           {"group/@day", "day"},
                           {"group/tax", formula(R"(IF(SUM([n]) > 2, SUM([n]) / 5, ""))")},
                           {"group/line/@at", Value::object({{"index", true}})},
                           {"group/line/n", is_set(1) ? formula("10 / [n]") : Value("n")},
                           {"group/line/tag", Value::object({{"column", "tags"}, {"split", " "}})},
                       }));
  if (is_set(2)) options.add("schemas", Value::object({{"a.xsd", kSchema}}));
  if (is_set(3) || !is_set(2)) options.add("keys", Value::object({{"group", "day"}}));
  if (is_set(4)) options.add("when", Value::object({{"group/line", formula("[n] <> 1")}}));
  if (is_set(5)) options.add("onInvalidRow", "warn");
  if (is_set(6)) options.add("rejectWhole", true);
  if (is_set(7)) options.add("types", "detect");
  if (is_set(8)) options.add("indent", true);
  if (is_set(9))
    options.add("documents", is_set(10) ? Value::object({{"by", "day"}}) : Value::object({{"maxRows", 2}}));

  const std::string_view table(reinterpret_cast<const char*>(data) + 3, size - 3);
  rowtree::testing::check_chunking("generate", options, table, 1 + data[2] % 70U);
  return 0;
}
