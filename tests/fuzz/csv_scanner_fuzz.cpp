// The first three bytes choose the dialect and the chunk size, and the rest is the file.
#include <array>
#include <cstddef>
#include <cstdint>
#include <string_view>

#include "support/run_job.h"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using rowtree::Value;
  if (size < 3) return 0;
  constexpr std::array kDelimiters{"", ",", "||", "§"};
  constexpr std::array kEndings{"auto", "first", "lf", "crlf"};
  const auto is_set = [&](unsigned bit) { return ((data[0] | data[1] << 8U) >> bit & 1) != 0; };

  Value options =
      Value::object({{"lineEnding", kEndings[data[1] >> 6U]}, {"trim", is_set(2)}, {"allowEmpty", is_set(3)}});
  if ((data[0] & 3U) != 0) options.add("delimiter", kDelimiters[data[0] & 3U]);
  if (is_set(4)) options.add("quote", is_set(5) ? Value() : Value("´"));
  if (is_set(6)) options.add("escape", "\\");
  if (is_set(7)) options.add("comment", "//");
  if (is_set(8)) options.add("footerRows", 2);
  if (is_set(9)) options.add("onInvalidRow", "warn");
  if (is_set(10)) options.add("maxColumns", 70);
  if (is_set(11)) options.add("maxRecordBytes", 100);
  if (is_set(12)) options.add("indent", true);

  const std::string_view file(reinterpret_cast<const char*>(data) + 3, size - 3);
  rowtree::testing::check_chunking("convert", options.add("to", "cells"), file, 1 + data[2] % 70U);
  return 0;
}
