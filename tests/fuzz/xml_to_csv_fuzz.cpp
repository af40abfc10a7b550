// The first three bytes choose the options and the chunk size, and the rest is the document.
#include <array>
#include <cstddef>
#include <cstdint>
#include <string_view>
#include <utility>

#include "support/run_job.h"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using rowtree::Value;
  if (size < 3) return 0;
  constexpr std::array kRecords{"", "//r", "/*/*", "//p:*,//l"};
  constexpr std::array kPaths{".", "@n", "l/s", "l[2]/@n", "*/*", "p:s", "name()", "../@n", "../h[1]", "/a/h/*"};
  const auto is_set = [&](unsigned bit) { return ((data[0] | data[1] << 8U) >> bit & 1) != 0; };

  Value options = Value::object({{"nodePath", kRecords[data[0] & 3U]}, {"maxColumns", 500}, {"previewRows", 3}});
  options.add("inputFormat", "xml").add("to", "csv");
  options.add("joinWith", "|").add("maxCandidates", is_set(12) ? 4 : 1);
  if (is_set(2)) {
    Value columns = Value::array();
    for (const char* path : kPaths) columns.push(Value::object({{"heading", path}, {"path", path}}));
    options.add("columns", std::move(columns));
  }
  if (is_set(3)) options.add("repeated", "columns");
  if (is_set(4)) options.add("explode", is_set(5) ? "l/s" : "*");
  if (is_set(6)) options.add("contextPaths", is_set(7) ? "//h,/a" : "//*");
  if (is_set(8)) options.add("ignorePaths", "//s");
  if (is_set(9)) options.add("namespaces", Value::object({{"p", "u"}}));
  if (is_set(10)) options.add("includeRecordName", true);
  if (is_set(11)) options.add("outputDelimiter", "::");
  if (is_set(13)) options.add("sampleBytes", 60);

  const std::string_view document(reinterpret_cast<const char*>(data) + 3, size - 3);
  rowtree::testing::check_chunking(is_set(14) ? "inspect-xml" : "convert", options, document, 1 + data[2] % 70U);
  return 0;
}
