// Facts that the JavaScript engine already holds, so that the wasm carries no tables of them.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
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
  /// Seconds east of UTC at a moment, in an IANA zone or, for none, in the machine's. Nothing when the zone is unknown.
  virtual std::optional<std::int32_t> zone_offset(std::string_view zone, std::int64_t unix_seconds) = 0;
  /// By Unicode's full case mappings, in no particular language.
  virtual std::string change_case(std::string_view text, bool to_upper) = 0;
  /// The names of the months in a language, or nothing if it is unknown.
  virtual std::string month_names(std::string_view /*locale*/) { return {}; }
  /// Below, at or above 0, as `left` sorts against `right` in a language, or in none. Letter case does not count.
  virtual int collate(std::string_view /*locale*/, std::string_view left, std::string_view right) {
    return left.compare(right);
  }
  /// Milliseconds since 1970. It is one value for the whole job.
  virtual std::int64_t now() = 0;
};

}  // namespace rowtree
