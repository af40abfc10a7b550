// What a job says beside its output: counts, findings, log entries and rejected rows.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>
#include <utility>
#include <vector>

#include "base/buffer.h"
#include "base/error.h"
#include "base/value.h"

namespace rowtree {

/// A job pauses once this much output waits. Smaller chunks mean more steps, and V8 then spends more on
/// optimising the driver than they save in the processor's cache.
inline constexpr std::size_t kOutputChunkBytes = std::size_t{1} << 20;

enum class Level : std::uint8_t { error, warning, info, debug };

struct Counts {
  std::uint64_t rows_read = 0;
  std::uint64_t rows_written = 0;
  std::uint64_t rows_rejected = 0;
  /// Titles, empty rows and footers.
  std::uint64_t rows_skipped = 0;
  /// By a condition of the user's.
  std::uint64_t rows_left_out = 0;
  /// The driver warns of these two when the job ends.
  std::uint64_t characters_removed = 0;
  std::uint64_t cells_guarded = 0;
};

class Report {
 public:
  /// Of the current pass: a rewind sets them to zero.
  Counts counts;
  /// What was found in the input rather than given, by option name: the public `report.detected`.
  Value detected = Value::object();
  /// Further members of the public report, such as `columns`.
  Value extras = Value::object();

  /// Whether an entry of this code is still within the cap. It is counted either way.
  bool admit(std::string_view code);
  void add_entry(Level level, const Error& entry);
  /// Each file has its own counts, and its own cap on entries.
  void begin_file();

  /// JSON Lines, which the driver takes whenever the job returns.
  Buffer& events() { return events_; }
  [[nodiscard]] const Buffer& events() const { return events_; }
  [[nodiscard]] Value summary() const;

 private:
  Buffer events_;
  std::vector<std::pair<std::string_view, std::uint64_t>> entries_by_code_;
  std::uint64_t entries_omitted_ = 0;
};

}  // namespace rowtree
