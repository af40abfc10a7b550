#include "base/limits.h"

#include <algorithm>
#include <cstdint>
#include <limits>

namespace rowtree {
namespace {

void read(const Value& option, std::size_t& limit) {
  // No buffer is larger, and a greater number would wrap in wasm's 32-bit sizes.
  constexpr std::int64_t kHighest = std::numeric_limits<std::int32_t>::max();
  if (!option.is_null()) limit = static_cast<std::size_t>(std::min(option.integer(), kHighest));
}

}  // namespace

Limits Limits::from(const Value& options) {
  Limits limits;
  read(options["maxRecordBytes"], limits.max_record_bytes);
  read(options["maxColumns"], limits.max_columns);
  read(options["maxDepth"], limits.max_depth);
  read(options["maxAttributes"], limits.max_attributes);
  read(options["maxBufferedBytes"], limits.max_buffered_bytes);
  return limits;
}

}  // namespace rowtree
