#include "pipeline/formats.h"

#include "base/error.h"

namespace rowtree {
namespace {

template <class Part>
const Part& found(std::string_view name) {
  const Part* part = Registered<Part>::find(name);
  if (part == nullptr)
    fail("WASM_LOAD", {}, {"this module lacks ", excerpt(name), ", so init() was given it in place of another"});
  return *part;
}

}  // namespace

const InputFormat& input_format(const Source& source) { return found<InputFormat>(source.format); }
const OutputFormat& output_format(std::string_view name) { return found<OutputFormat>(name); }
const StageSet& stage_set(std::string_view name) { return found<StageSet>(name); }

}  // namespace rowtree
