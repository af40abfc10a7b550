// Runs a job natively, as the package's driver does.
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>

#include "base/error.h"
#include "base/host.h"
#include "base/value.h"

namespace rowtree::testing {

/// Knows the categories of ASCII, takes all else for lower-case letters, and has one zone: "UTC".
class AsciiHost final : public Host {
 public:
  bool in_category(std::string_view category, char32_t character) override;
  std::optional<std::int32_t> zone_offset(std::string_view zone, std::int64_t unix_seconds) override;
  std::string change_case(std::string_view text, bool to_upper) override;
  std::int64_t now() override { return 0; }
};

struct Outcome {
  /// All that was written, also before an error.
  std::string output;
  /// JSON Lines: log entries and rejected rows.
  std::string events;
  /// The report's summary as JSON, and then its counts.
  std::string summary;
  std::optional<Error> error;

  /// Everything that may not depend on where chunks are cut: the error if there is one, else all the rest.
  [[nodiscard]] std::string fingerprint() const;
};

inline constexpr std::size_t kWhole = std::string_view::npos;

/// Feeds `first_chunk` bytes, then `later_chunks` bytes at a time. The format is that of `inputFormat`, else CSV.
Outcome run_job(std::string_view name, const Value& options, std::string_view input, std::size_t first_chunk,
                std::size_t later_chunks);

inline Outcome run_job(std::string_view name, const Value& options, std::string_view input,
                       std::size_t chunk = kWhole) {
  return run_job(name, options, input, chunk, chunk);
}

/// Runs the job whole, bytewise and split at every offset. Aborts, showing both results, if any two differ.
Outcome run_job_every_way(std::string_view name, const Value& options, std::string_view input);

/// For fuzz targets: aborts unless the job gives the same result whole and in chunks of `chunk` bytes.
void check_chunking(std::string_view name, const Value& options, std::string_view input, std::size_t chunk);

}  // namespace rowtree::testing
