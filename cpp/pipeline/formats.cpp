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
  if (const InputFormat* format = ReaderKind::find(source.format)) return *format;
  if (!source.is_one_of_many) fail_module(source.format);
  // The module was chosen by the files' names, before they were opened.
  fail("SOURCE_FORMAT", {},
       {"this is a spreadsheet in the format ", source.format,
        ", which among several files is read only under its usual extension, such as .xls or .ods; rename it"});
}

const OutputFormat& output_format(std::string_view name) {
  const OutputFormat* format = WriterKind::find(name);
  if (format == nullptr) fail_module(name);
  return *format;
}

}  // namespace rowtree
