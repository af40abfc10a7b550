// The first two bytes choose the options and the chunk size. The rest is the document and, after a form feed, a `dtd`.
#include <array>
#include <cstddef>
#include <cstdint>
#include <cstdlib>
#include <iostream>
#include <string>
#include <string_view>

#include "support/run_job.h"
#include "xml/trace.h"

namespace {

using rowtree::Value;

constexpr rowtree::Limits kLowLimits{.max_record_bytes = 100, .max_depth = 6, .max_attributes = 4};

Value options_from(std::uint8_t choices) {
  constexpr std::array kNodePaths{"/*", "/*/*", "//b", "//a/p:b,//c"};
  const auto is_set = [choices](unsigned bit) { return (choices >> bit & 1U) != 0; };
  Value options = Value::object({{"nodePath", kNodePaths[choices & 3U]}, {"keepWhitespace", is_set(2)}});
  if (is_set(3)) options.add("contextPaths", "/*,//a/*,//c");
  if (is_set(4)) options.add("ignorePaths", "//d");
  if (is_set(5)) options.add("elementIdentifier", "//c/@id");
  if (is_set(6)) options.add("ignoreNestedChildNodes", true);
  if (is_set(7)) {
    options.add("maxRecordBytes", kLowLimits.max_record_bytes);
    options.add("maxDepth", kLowLimits.max_depth);
    options.add("maxAttributes", kLowLimits.max_attributes);
  }
  return options;
}

void check_events(const Value& options, std::string_view document, std::size_t chunk) {
  rowtree::xml::ReaderOptions reader_options{.dtd = options["dtd"].text()};
  if (options.has("maxDepth")) reader_options.limits = kLowLimits;
  reader_options.comments = true;
  reader_options.repair = options["repair"].boolean() ? rowtree::xml::Repair::on : rowtree::xml::Repair::off;
  reader_options.html_entities = options["htmlEntities"].text();
  const std::string whole = rowtree::xml::trace(document, reader_options, document.size());
  const std::string in_chunks = rowtree::xml::trace(document, reader_options, chunk);
  if (whole == in_chunks) return;
  std::cerr << "whole:\n" << whole << "\nin chunks of " << chunk << ":\n" << in_chunks << '\n';
  std::abort();
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  if (size < 2) return 0;
  Value options = options_from(data[0]);
  const std::size_t chunk = 1 + data[1] % 48U;
  options.add("repair", data[1] >= 192).add("htmlEntities", std::string_view("lb;<\0e;\u00E9\0", 10));
  std::string_view document(reinterpret_cast<const char*>(data) + 2, size - 2);
  if (const std::size_t form_feed = document.find('\f'); form_feed != std::string_view::npos) {
    // The package decodes a `dtd` before the core sees it.
    const rowtree::Input dtd(document.substr(form_feed + 1));
    options.add("dtd", std::string(dtd.window()));
    document = document.substr(0, form_feed);
  }
  check_events(options, document, chunk);
  rowtree::testing::check_chunking("split-xml", options, document, chunk);
  return 0;
}
