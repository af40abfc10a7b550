// The first byte chooses the chunk size. Then come the inside of a schema, a form feed, and the document.
#include <cstddef>
#include <cstdint>
#include <string_view>

#include "base/buffer.h"
#include "base/text.h"
#include "base/utf8.h"
#include "support/run_job.h"
#include "xsd/test_schema.h"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace rowtree;
  if (size == 0) return 0;
  std::string_view rest(reinterpret_cast<const char*>(data) + 1, size - 1);
  const Buffer body(take_until(rest, "\f"));
  take(rest, '\f');
  const Value schemas =
      Value::object({{"a.xsd", testing::schema_text(body.view().substr(0, utf8::valid_length(body.view())))}});
  const Value options = Value::object({{"schemas", schemas}, {"maxErrors", 20}});
  testing::check_chunking("validate-xml", options, rest, 1 + data[0] % 70U);
  return 0;
}
