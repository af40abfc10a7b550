#pragma once

#include <cstdint>

namespace rowtree {

/// Why a source, a stage or a job returned. A job returns only the first four, whose numbers js/engine/wasm.ts shares.
enum class Status : std::uint8_t {
  need_input = 0,
  /// Call again once the output and the events are taken.
  paused = 1,
  /// Feed the input again from its start. A pass may stop early, as one that only samples does.
  rewind = 2,
  /// Of this file, the rest of which is not read. Every later call gives it again.
  end = 3,
  row,
  /// Once, before any row, even if there is none: the table's shape is known from here on.
  shape,
  /// A row was rejected or left out, and the caller has asked to see those.
  dropped,
};

}  // namespace rowtree
