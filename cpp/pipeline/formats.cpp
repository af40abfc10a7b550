#include "pipeline/formats.h"

#include "base/error.h"

namespace rowtree {
namespace {

[[noreturn]] void fail_module(std::string_view format) {
  fail("WASM_LOAD", {},
       {"this module lacks the format ", excerpt(format), ", so init() was given it in place of another"});
}

}  // namespace

const InputFormat& input_format(const Source& source) {
  const InputFormat* format = ReaderKind::find(source.format);
  if (format == nullptr) fail_module(source.format);
  return *format;
}

const OutputFormat& output_format(std::string_view name) {
  const OutputFormat* format = WriterKind::find(name);
  if (format == nullptr) fail_module(name);
  return *format;
}

}  // namespace rowtree
