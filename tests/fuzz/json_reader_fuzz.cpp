// The first two bytes choose the options and the chunk size, and the rest is JSON. The result may not depend on the
// chunks, and rowtree must be able to read what it wrote.
#include <array>
#include <cstddef>
#include <cstdint>
#include <cstdlib>
#include <iostream>
#include <string_view>

#include "support/run_job.h"

namespace {

using rowtree::Value;
using rowtree::testing::Outcome;
using rowtree::testing::run_job;

Value options_from(std::uint8_t choices) {
  constexpr std::array kOutputs{"json", "jsonl", "jsonl", "xml"};
  const auto is_set = [choices](unsigned bit) { return (choices >> bit & 1U) != 0; };
  Value options = Value::object({{"inputFormat", "json"}, {"to", kOutputs[choices & 3U]}, {"indent", is_set(2)}});
  if ((choices & 3U) == 2) options.add("isForParsing", true);
  if (is_set(3)) options.add("nodePath", "//a");
  if (is_set(4)) options.add("ignorePaths", "//b");
  if (is_set(5)) options.add("maxRecordBytes", 100).add("maxDepth", 4).add("maxAttributes", 3);
  return options;
}

void require(bool holds, std::string_view what, const Outcome& outcome) {
  if (holds) return;
  std::cerr << what << ":\n" << outcome.fingerprint() << '\n';
  std::abort();
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  if (size < 2) return 0;
  const Value options = options_from(data[0]);
  const std::size_t chunk = 1 + data[1] % 48U;
  const std::string_view text(reinterpret_cast<const char*>(data) + 2, size - 2);
  rowtree::testing::check_chunking("copy-json", options, text, chunk);

  const Outcome written = run_job("copy-json", options, text);
  if (written.error) return 0;
  if (options["to"].text() == "xml") {
    const Outcome back = run_job("document-to-json", Value::object({{"inputFormat", "xml"}}), written.output);
    require(!back.error, "the XML is not well-formed", back);
  } else if (options["to"].text() == "json") {
    const Value again = Value::object({{"inputFormat", "json"}, {"to", "json"}, {"indent", options["indent"]}});
    require(run_job("copy-json", again, written.output).output == written.output, "a copy differs", written);
  }
  return 0;
}
