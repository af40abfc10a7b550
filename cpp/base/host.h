// Facts that the JavaScript engine already holds, so that the wasm carries no tables of them.
#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

namespace rowtree {

/// Each call crosses the wasm boundary: callers cache the answers.
class Host {
 public:
  Host() = default;
  Host(const Host&) = delete;
  Host& operator=(const Host&) = delete;
  virtual ~Host() = default;

  /// Whether `character` is in a Unicode general category, such as "Lu" or "L".
  virtual bool in_category(std::string_view category, char32_t character) = 0;
  /// Seconds east of UTC in an IANA zone at a moment. Nothing when the zone is unknown.
  virtual std::optional<std::int32_t> zone_offset(std::string_view zone, std::int64_t unix_seconds) = 0;
};

}  // namespace rowtree
