// The first four bytes choose the output, the table options and the chunk size, and the rest is the file.
#include <array>
#include <cstddef>
#include <cstdint>
#include <string_view>

#include "support/run_job.h"

namespace {

using rowtree::Value;

Value field(const char* name, const char* type, int key) {
  return Value::object({{"name", name}, {"type", type}, {"key", key}});
}

Value hierarchy(unsigned kind) {
  Value options = Value::object({{"style", kind == 3 ? "keyed" : "ordered"}, {"recordTypeField", 1}});
  if (kind == 1) return options;
  const Value top = Value::array({field("t", "text", 0), field("id", "decimal", 1)});
  const Value child = Value::array({field("t", "text", 0), field("id", "decimal", 1), field("on", "date", 2)});
  return options.add("recordTypes",
                     Value::array({Value::object({{"value", "H"}, {"fields", top}}),
                                   Value::object({{"value", "D"}, {"parent", "H"}, {"fields", child}})}));
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  if (size < 4) return 0;
  constexpr std::array kFormats{"jsonl", "xml"};
  const auto is_set = [&](unsigned bit) { return ((data[0] | data[1] << 8U | data[2] << 16U) >> bit & 1) != 0; };

  Value options = Value::object({{"to", kFormats[data[3] % kFormats.size()]}});
  if ((data[0] & 3U) != 0) options.add("hierarchy", hierarchy(data[0] & 3U));
  if (is_set(2)) options.add("types", "detect");
  if (is_set(3)) options.add("sampleRows", is_set(4) ? Value("all") : Value(2));
  if (is_set(5)) options.add("headerRows", is_set(6) ? 2 : 0);
  if (is_set(7)) options.add("footerRows", 1);
  if (is_set(8)) options.add("raggedRight", true);
  if (is_set(9)) options.add("onInvalidRow", "warn");
  if (is_set(10)) options.add("dateFormat", "dd.MM.yy");
  if (is_set(11)) options.add("overrides", Value::object({{"a", field("n", "decimal", 0)}}));
  if (is_set(12)) options.add("delimiter", ",");
  if (is_set(13)) options.add("multilineCells", false).add("unescapeFormulas", true);
  if (is_set(14)) options.add("nullValues", Value::array({"-"})).add("includeLine", true);
  if (is_set(15)) options.add("unnamedColumns", "first").add("dataStartLine", 3).add("dataEndLine", 9);
  if (is_set(16)) options.add("keepTotals", is_set(17));
  if (is_set(18)) options.add("keepEmptyRows", true);
  if (is_set(19)) options.add("headingLine", 2);
  if (is_set(20) && !is_set(15)) options.add("unnamedColumns", "last");
  if (is_set(21)) options.add("findTable", false);
  if (is_set(22)) {
    options.add("fields", Value::array({Value::object({{"name", "n"}, {"aliases", Value::array({"a"})}}),
                                        field("b", "decimal", 0).add("optional", true)}));
  }

  const std::string_view file(reinterpret_cast<const char*>(data) + 4, size - 4);
  rowtree::testing::check_chunking("convert", options, file, 1 + data[3] / 4U);
  return 0;
}
