// The input is up to two schemas, a.xsd and b.xsd, and then values, all parted by form feeds. Every item is described,
// and the values are checked against the type of each global element.
#include <cstddef>
#include <cstdint>
#include <cstdlib>
#include <string_view>

#include "base/buffer.h"
#include "base/error.h"
#include "base/text.h"
#include "base/utf8.h"
#include "jobs/schema_settings.h"
#include "support/run_job.h"
#include "xsd/model/schema_set.h"

namespace {

using namespace rowtree;

std::string_view take_part(std::string_view& rest) {
  const std::string_view part = take_until(rest, "\f");
  take(rest, '\f');
  return part;
}

void check_values(const xsd::SimpleType& type, std::string_view values) {
  while (!values.empty()) {
    const std::string_view value = take_part(values);
    const bool is_accepted = type.accepts(value);
    if (is_accepted != type.refusal(value).empty() || (is_accepted && !type.same_value(value, value))) std::abort();
  }
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  const Buffer bytes(std::string_view(reinterpret_cast<const char*>(data), size));
  std::string_view rest = bytes.view().substr(0, utf8::valid_length(bytes.view()));
  Value schemas = Value::object();
  for (const char* path : {"a.xsd", "b.xsd"}) schemas.add(path, take_part(rest));
  const Value options = Value::object({{"schemas", schemas}, {"root", "r"}, {"depth", 5}, {"maxItems", 300}});
  testing::run_job("inspect-xsd", options, "");

  testing::AsciiHost host;
  Ports ports({}, host);
  try {
    xsd::SchemaSet set = open_schemas(options, ports);
    for (const xsd::Element* element : set.globals()) {
      if (const xsd::SimpleType* type = set.type_of(*element).text) check_values(*type, rest);
    }
  } catch (const Error& error) {
    if (error.cause.empty()) std::abort();
  }
  return 0;
}
