// A failure that ends a job. It is thrown inside the core, and leaves it as a value (jobs/session.h).
#pragma once

#include <cstdint>
#include <string>

#include "base/message.h"

namespace rowtree {

/// Lines and columns start at 1, and 0 is unknown. A column counts characters.
struct Position {
  std::uint64_t line = 0;
  std::uint64_t column = 0;
  std::int64_t byte_offset = -1;
};

struct Error {
  /// Stable, such as "CSV_UNCLOSED_QUOTE".
  const char* code = "";
  /// The cause, without the place. An option that mends it is named in backticks: `maxRecordBytes`.
  std::string message;
  Position position;
  /// Set when the fault is not in the job's input but in, say, a schema.
  std::string file;
};

[[noreturn, gnu::cold]] void fail(const char* code, const Position& position, Pieces message);

}  // namespace rowtree
