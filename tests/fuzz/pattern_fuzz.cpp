// The first line is a pattern and each later one a value. A matcher that has seen other values, and so has another
// table and another horizon, must answer as a fresh one does.
#include <cstddef>
#include <cstdint>
#include <cstdlib>
#include <string_view>

#include "base/buffer.h"
#include "base/error.h"
#include "base/text.h"
#include "base/utf8.h"
#include "support/run_job.h"
#include "xsd/regex/pattern.h"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace rowtree;
  const Buffer bytes(std::string_view(reinterpret_cast<const char*>(data), size));
  std::string_view rest = bytes.view().substr(0, utf8::valid_length(bytes.view()));
  const std::string_view source = take_until(rest, "\n");
  testing::AsciiHost host;
  try {
    xsd::Pattern used(source, host);
    for (int count = 0; count < 8 && take(rest, '\n'); ++count) {
      const std::string_view value = take_until(rest, "\n");
      if (used.matches(value) != xsd::Pattern(source, host).matches(value)) std::abort();
    }
  } catch (const Error& error) {
    const std::string_view code = error.code;
    if (code != "XSD_PATTERN" && code != "LIMIT_PATTERN") std::abort();
  }
  return 0;
}
