// The `onInvalidRow` option: the one place that decides what becomes of a bad row.
#pragma once

#include <cstdint>
#include <string_view>

#include "base/error.h"
#include "base/report.h"
#include "base/value.h"

namespace rowtree {

struct InvalidRow {
  const char* code = "";
  Position position;
  /// The row as it stands in the file.
  std::string_view text;
  std::string_view reason;
  /// Such rows reach `onRejected` in "drop" mode too.
  bool has_bad_date = false;
};

class InvalidRows {
 public:
  InvalidRows(const Value& options, Report& report);

  /// Fails, or counts the row and passes it on.
  void reject(const InvalidRow& row);

 private:
  enum class Mode : std::uint8_t { error, warn, drop };

  Mode mode_ = Mode::error;
  Report* report_;
};

}  // namespace rowtree
